import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";

import { icons } from "../ui/icons";
import { openSheet } from "../ui/sheet";
import { Button } from "../ui/widgets";
import type { Lesson } from "./lesson";
import { handout } from "./state";

/** A line of the list: what plays a lesson, and behind a button all else that can be done with it. */
export function LessonRow({
  title,
  start,
  children,
}: {
  title: string;
  start: JSX.Element;
  children: ComponentChildren;
}): JSX.Element {
  const [open, setOpen] = useState(false);
  return (
    <li>
      <div class="lesson-line">
        {start}
        <Button
          look="icon"
          icon={open ? icons.up : icons.down}
          label={`More about ${title}`}
          aria-expanded={open}
          onClick={() => setOpen(!open)}
        />
      </div>
      {open && <div class="stack lesson-more">{children}</div>}
    </li>
  );
}

export const handOut =
  (sheet: "worksheet" | "lesson-link") =>
  (lesson: Lesson): void => {
    handout.value = lesson;
    openSheet.value = sheet;
  };
