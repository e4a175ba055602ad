// A class's lesson. The room holds the step; the teacher's device holds the other steps, beside the token.
import type { Prepared } from "../lessons/prepare";
import { type Playing, playing } from "../lessons/state";
import { session } from "../page";
import { stored } from "../ui/storage";
import { askingOf, enter } from "./markbook";
import type { CaptionText } from "./messages";

/** The room may still be on one lesson while the next is on its way to it. */
const mostKept = 4;

const taught = stored<(Omit<Playing, "index"> & { key: string })[]>("taught", []);

function keyOf({ lesson, name }: Playing): string {
  const text = JSON.stringify(lesson);
  const all = taught.peek();
  const known = all.find((each) => each.name === name && JSON.stringify(each.lesson) === text);
  const entry = known ?? { key: Date.now().toString(36), lesson, name };
  if (entry !== all[0]) taught.value = [entry, ...all.filter((each) => each !== entry)].slice(0, mostKept);
  return entry.key;
}

export function captionOf(now: Playing): CaptionText {
  const { steps } = now.lesson;
  const { caption = "", title } = steps[now.index] ?? {};
  return { text: caption, title, step: now.index + 1, steps: steps.length, lesson: keyOf(now) };
}

export const questionIdOf = (now: Playing): string => `${keyOf(now)}.${now.index}`;

export function present(step: (Playing & Prepared) | undefined, fly: boolean): void {
  const entry = step?.question && enter(session.seat.peek()?.room ?? "", questionIdOf(step), step.question);
  const fields = step ? { ...captionOf(step), view: step.link, fly, question: entry && askingOf(entry) } : { text: "" };
  session.send({ type: "caption", ...fields });
}

/** Puts the teacher's player at the step that the room shows. */
export function followRoom(caption: CaptionText | null): void {
  const entry = taught.peek().find(({ key }) => key === caption?.lesson);
  const index = (caption?.step ?? 0) - 1;
  const now = playing.peek();
  if (entry?.lesson === now?.lesson && index === now?.index) return;
  playing.value = entry && { lesson: entry.lesson, name: entry.name, index };
}
