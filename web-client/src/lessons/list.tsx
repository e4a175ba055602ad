import "./lessons.css";

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { messageOf } from "../ui/api";
import { useAnswer } from "../ui/hooks";
import { icons } from "../ui/icons";
import { closeSheet, SheetButton } from "../ui/sheet";
import { Button, Problem, Section } from "../ui/widgets";
import { draft, isBegun } from "./draft";
import { EarlierDrafts, WhereDraftsAreKept } from "./earlier-drafts";
import { type Lesson, stepCount } from "./lesson";
import { edit, OpenFileButton } from "./open-file";
import { fetchLesson, lessonUrl, play } from "./playing";

interface Listed {
  name: string;
  title: string;
  description: string;
  steps: number;
}

export function LessonList(): JSX.Element {
  const { body, error } = useAnswer<{ lessons: Listed[] }>("api/lessons");
  const [problem, setProblem] = useState<string>();
  const withLesson = (name: string, use: (lesson: Lesson) => void): void => {
    fetchLesson(name).then(use, (failure: unknown) => setProblem(messageOf(failure)));
  };
  // A link, so that it can be copied or opened in a new tab; a plain click plays it here.
  const start = (name: string) => (event: MouseEvent) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    withLesson(name, (lesson) => {
      play({ lesson, index: 0, name });
      closeSheet();
    });
  };
  return (
    <>
      <ul class="lesson-list">
        {body?.lessons.map(({ name, title, description, steps }) => (
          <li key={name}>
            <a href={lessonUrl(name)} onClick={start(name)}>
              {title}
              <small>
                {description} {stepCount(steps)}.
              </small>
            </a>
            <Button
              look="icon"
              icon={icons.pencil}
              label={`Edit a copy of ${title}`}
              onClick={() => withLesson(name, edit)}
            />
          </li>
        ))}
      </ul>
      <Section title="Your own">
        <div class="halves">
          <SheetButton
            sheet="editor"
            look="filled"
            icon={icons.pencil}
            label={isBegun(draft.value) ? "Your draft" : "Make one"}
          />
          <OpenFileButton onProblem={setProblem} />
        </div>
        <Problem text={problem ?? error} />
        {isBegun(draft.value) && <WhereDraftsAreKept />}
      </Section>
      <EarlierDrafts />
    </>
  );
}
