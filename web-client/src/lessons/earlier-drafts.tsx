import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { Confirmation } from "../ui/confirmation";
import { icons } from "../ui/icons";
import { openSheet } from "../ui/sheet";
import { storageFailed } from "../ui/storage";
import { Button, Problem, Section } from "../ui/widgets";
import { earlierDrafts, forgetDraft, replaceDraft } from "./draft";
import { type Lesson, stepCount, untitled } from "./lesson";

export function WhereDraftsAreKept(): JSX.Element {
  return storageFailed.value ? (
    <Problem text="This browser cannot keep drafts. Save yours as a file before you leave the page." />
  ) : (
    <p class="quiet">Drafts stay in this browser, which may clear them. Save a file to be sure.</p>
  );
}

export function EarlierDrafts(): JSX.Element | null {
  const [deleting, setDeleting] = useState<Lesson>();
  if (earlierDrafts.value.length === 0) return null;
  const open = (lesson: Lesson): void => {
    replaceDraft(lesson);
    openSheet.value = "editor";
  };
  return (
    <Section title="Earlier drafts">
      <ul class="stack">
        {earlierDrafts.value.map((lesson, index) => {
          const title = lesson.title.trim() || untitled;
          const chosen = lesson === deleting;
          return (
            <li key={index}>
              <div class="line">
                <span class="two-lines">
                  <bdi>{title}</bdi>
                  <small>{stepCount(lesson.steps.length)}</small>
                </span>
                <Button label="Open" aria-label={`Open ${title}`} onClick={() => open(lesson)} />
                <Button
                  look="icon"
                  icon={icons.trash}
                  label={`Delete ${title}`}
                  aria-expanded={chosen}
                  onClick={() => setDeleting(chosen ? undefined : lesson)}
                />
              </div>
              {chosen && <Confirmation question="For good?" action="Delete" onConfirm={() => forgetDraft(lesson)} />}
            </li>
          );
        })}
      </ul>
    </Section>
  );
}
