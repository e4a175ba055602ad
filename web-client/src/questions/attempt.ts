// A lesson that is played alone. Its answers stay on this device.
import type { Lesson } from "../lessons/lesson";
import { keptByKey } from "../ui/kept-by-key";
import type { Answer, Question } from "./question";
import type { Entry } from "./results";

export const me = "me";

const attempts = keptByKey<{ entries: Entry[] }>("attempts", 7);

/** FNV-1a. A lesson that has been edited is another. */
function keyOf({ steps }: Lesson): string {
  let hash = 0x811c9dc5;
  for (const character of JSON.stringify(steps)) hash = Math.imul(hash ^ (character.codePointAt(0) ?? 0), 0x01000193);
  return (hash >>> 0).toString(36);
}

/** One for each step that has a question, with the step's index as its id. */
export function entriesOf(lesson: Lesson): Entry[] {
  const { entries = [] } = attempts.get(keyOf(lesson));
  return lesson.steps.flatMap(({ question }, index) =>
    question ? [entries.find(({ id }) => id === String(index)) ?? { ...question, id: String(index), given: {} }] : [],
  );
}

export function answerAlone(lesson: Lesson, index: number, question: Question, answer: Answer): void {
  const id = String(index);
  const others = (attempts.get(keyOf(lesson)).entries ?? []).filter((entry) => entry.id !== id);
  attempts.update(keyOf(lesson), { entries: [...others, { ...question, id, given: { [me]: answer } }] });
}

export const startAgain = (lesson: Lesson): void => attempts.forget(keyOf(lesson));
