import type { JSX } from "preact";
import { useRef } from "preact/hooks";

import { session } from "../page";
import { messageOf, request } from "../ui/api";
import { icons } from "../ui/icons";
import { openSheet } from "../ui/sheet";
import { Button } from "../ui/widgets";
import { replaceDraft } from "./draft";
import { type Lesson, limits } from "./lesson";

export function edit(lesson: Lesson): void {
  replaceDraft({ ...lesson, unit: undefined }, { copied: true });
  openSheet.value = "editor";
}

/** The server reads the file, so that it is judged exactly as one in its data folder would be. */
async function readLesson(file: File): Promise<Lesson> {
  if (file.size > 2 * limits.bytes) throw new Error(`a lesson is at most ${limits.bytes / 1000} kB`);
  return request(session.url("api/lessons"), { method: "POST", body: file });
}

export function OpenFileButton({ onProblem }: { onProblem: (text?: string) => void }): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const open = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    const file = currentTarget.files?.[0];
    onProblem();
    if (file)
      readLesson(file).then(edit, (error: unknown) => onProblem(`Cannot open ${file.name}: ${messageOf(error)}`));
    // So that the same file, once mended, can be chosen again.
    currentTarget.value = "";
  };
  return (
    <>
      <Button look="filled" icon={icons.folder} label="Open a file" onClick={() => input.current?.click()} />
      <input ref={input} type="file" accept=".json,application/json" hidden onChange={open} />
    </>
  );
}
