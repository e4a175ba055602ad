import "./lessons.css";

import type { JSX } from "preact";

import { KeptResults } from "../classroom/kept-results";
import { session } from "../page";
import { messageOf } from "../ui/api";
import { CopyField } from "../ui/copy";
import { byGroup } from "../ui/group-by";
import { useAnswer } from "../ui/hooks";
import { icons } from "../ui/icons";
import { closeSheet } from "../ui/sheet";
import { Button, Problem, Section } from "../ui/widgets";
import { agesText, type Lesson, stepCount } from "./lesson";
import { edit } from "./open-file";
import { OwnLessons } from "./own-lessons";
import { fetchLesson, lessonUrl, play } from "./playing";
import { handOut, LessonRow } from "./row";

interface Listed {
  name: string;
  title: string;
  description: string;
  steps: number;
  questions: number;
  ages: string;
  standard: string;
  unit: string;
}

function ListedLesson({ name, title, description, steps, questions, ages, standard }: Listed): JSX.Element {
  const withLesson = (use: (lesson: Lesson) => void) => (): void => {
    fetchLesson(name).then(use, (failure: unknown) => session.say(messageOf(failure)));
  };
  // A link, so that it can be copied or opened in a new tab; a plain click plays it here.
  const start = (event: MouseEvent): void => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    withLesson((lesson) => {
      play({ lesson, index: 0, name });
      closeSheet();
    })();
  };
  const link = (
    <a class="lesson-title" href={lessonUrl(name)} title={description} onClick={start}>
      {title}
    </a>
  );
  const figures = [ages && agesText(ages), stepCount(steps), questions > 0 && `${questions} to answer`];
  return (
    <LessonRow title={title} start={link}>
      {description && <p>{description}</p>}
      <p class="quiet">{figures.filter(Boolean).join(" · ")}</p>
      {standard && <p class="quiet">{standard}</p>}
      <div class="halves">
        <Button look="filled" icon={icons.pencil} label="Edit a copy" onClick={withLesson(edit)} />
        <Button look="filled" icon={icons.print} label="Worksheet" onClick={withLesson(handOut("worksheet"))} />
      </div>
      <CopyField what="link" text={lessonUrl(name)} />
    </LessonRow>
  );
}

export function LessonList(): JSX.Element {
  const { body, error } = useAnswer<{ lessons: Listed[] }>("api/lessons");
  const units = byGroup(body?.lessons.map((lesson) => ({ ...lesson, group: lesson.unit })) ?? []);
  return (
    <>
      {units.map(([unit, lessons]) => {
        const List = unit ? "ol" : "ul";
        return (
          <Section key={unit} title={unit || (units.length > 1 ? "More" : "Ready to play")}>
            <List class="lesson-list">
              {lessons.map((lesson) => (
                <ListedLesson key={lesson.name} {...lesson} />
              ))}
            </List>
          </Section>
        );
      })}
      <Problem text={error} />
      <OwnLessons />
      <KeptResults />
    </>
  );
}
