import { batch, signal } from "@preact/signals";

import { stored } from "../ui/storage";
import type { Lesson, Step } from "./lesson";

export const emptyLesson: Lesson = { title: "", description: "", steps: [] };

/** The lesson being made. It outlives the page. */
export const draft = stored("draft", emptyLesson);
/** This browser's other lessons, the last edited first. Only their maker deletes them. */
export const earlierDrafts = stored<Lesson[]>("earlier-drafts", []);
/** True while the draft is just what a file or the server holds, and so nobody's work. */
const merelyCopied = stored("draft-is-a-copy", false);
/** The last change, if it took something away. */
export const discarded = signal<{ what: string; undo: () => void } | undefined>(undefined);

export const isBegun = ({ title, steps }: Lesson): boolean => steps.length > 0 || title.trim() !== "";

/** `what` tells the user what was lost, and makes the change one that they can undo. */
export function changeDraft(change: Partial<Lesson>, what?: string): void {
  const lesson = draft.peek();
  batch(() => {
    discarded.value = what ? { what, undo: () => changeDraft(lesson) } : undefined;
    draft.value = { ...lesson, ...change };
    merelyCopied.value = false;
  });
}

function forgetDraft(lesson: Lesson): void {
  const text = JSON.stringify(lesson);
  earlierDrafts.value = earlierDrafts.peek().filter((each) => JSON.stringify(each) !== text);
}

export function deleteLesson(lesson: Lesson): void {
  discarded.value = undefined;
  if (lesson === draft.peek()) draft.value = emptyLesson;
  else forgetDraft(lesson);
}

/** Puts the present draft among the earlier ones, and `next` in its place. */
export function replaceDraft(next: Lesson, { copied = false } = {}): void {
  const present = draft.peek();
  const isWork = isBegun(present) && !merelyCopied.peek();
  if (isWork) {
    forgetDraft(present);
    earlierDrafts.value = [present, ...earlierDrafts.peek()];
  }
  draft.value = next;
  merelyCopied.value = copied;
  if (!copied) forgetDraft(next);
  discarded.value = isWork
    ? { what: "Your other lesson is kept, under Lessons.", undo: () => replaceDraft(present) }
    : undefined;
}

export function changeStep(index: number, change: Partial<Step>, what?: string): void {
  changeDraft(
    { steps: draft.peek().steps.map((step, place) => (place === index ? { ...step, ...change } : step)) },
    what,
  );
}

export function moveStep(from: number, to: number): void {
  const steps = [...draft.peek().steps];
  steps.splice(to, 0, ...steps.splice(from, 1));
  changeDraft({ steps });
}
