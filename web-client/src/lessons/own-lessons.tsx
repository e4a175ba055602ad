import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { Confirmation } from "../ui/confirmation";
import { icons } from "../ui/icons";
import { closeSheet, openSheet } from "../ui/sheet";
import { storageFailed } from "../ui/storage";
import { Button, Problem, Section } from "../ui/widgets";
import { deleteLesson, draft, earlierDrafts, emptyLesson, isBegun, replaceDraft } from "./draft";
import { type Lesson, stepCount, untitled } from "./lesson";
import { OpenFileButton } from "./open-file";
import { play } from "./playing";
import { handOut, LessonRow } from "./row";

export function WhereDraftsAreKept(): JSX.Element {
  return storageFailed.value ? (
    <Problem text="This browser cannot keep lessons. Save yours as a file before you leave the page." />
  ) : (
    <p class="quiet">Your lessons stay in this browser, which may clear them. Save a file to be sure.</p>
  );
}

export function playOwn(lesson: Lesson): void {
  play({ lesson: { ...lesson, title: lesson.title.trim() || untitled }, index: 0 });
  closeSheet();
}

function editOwn(lesson: Lesson): void {
  if (lesson !== draft.peek()) replaceDraft(lesson);
  openSheet.value = "editor";
}

function OwnLesson({ lesson }: { lesson: Lesson }): JSX.Element {
  const [deleting, setDeleting] = useState(false);
  const title = lesson.title.trim() || untitled;
  const empty = lesson.steps.length === 0;
  const start = (
    <>
      <button type="button" class="lesson-title" onClick={() => (empty ? editOwn : playOwn)(lesson)}>
        <bdi>{title}</bdi> <small>{stepCount(lesson.steps.length)}</small>
      </button>
      <Button look="icon" icon={icons.pencil} label={`Edit ${title}`} onClick={() => editOwn(lesson)} />
    </>
  );
  return (
    <LessonRow title={title} start={start}>
      <div class="halves">
        <Button
          look="filled"
          icon={icons.code}
          label="Get its link"
          disabled={empty}
          onClick={() => handOut("lesson-link")(lesson)}
        />
        <Button
          look="filled"
          icon={icons.print}
          label="Worksheet"
          disabled={empty}
          onClick={() => handOut("worksheet")(lesson)}
        />
        <Button
          look="danger"
          icon={icons.trash}
          label="Delete it"
          aria-expanded={deleting}
          onClick={() => setDeleting(!deleting)}
        />
      </div>
      {deleting && <Confirmation question="For good?" action="Delete" onConfirm={() => deleteLesson(lesson)} />}
    </LessonRow>
  );
}

export function OwnLessons(): JSX.Element {
  const [problem, setProblem] = useState<string>();
  const lessons = [draft.value, ...earlierDrafts.value].filter(isBegun);
  return (
    <Section title="Your own">
      {lessons.length > 0 && (
        <ul class="lesson-list" aria-label="Your own">
          {lessons.map((lesson, index) => (
            // So that no row's open confirmation passes to the next.
            <OwnLesson key={`${index} of ${lessons.length}`} lesson={lesson} />
          ))}
        </ul>
      )}
      <div class="halves">
        <Button look="filled" icon={icons.plus} label="Make one" onClick={() => editOwn(emptyLesson)} />
        <OpenFileButton onProblem={setProblem} />
      </div>
      <Problem text={problem} />
      {lessons.length > 0 && <WhereDraftsAreKept />}
    </Section>
  );
}
