import { signal } from "@preact/signals";

import { stored } from "../ui/storage";
import type { Lesson, Step } from "./lesson";

export const emptyLesson: Lesson = { title: "", description: "", steps: [] };

/** The lesson being made. It outlives the page. */
export const draft = stored("draft", emptyLesson);
/** What the draft was before the last change that threw something away. */
export const discarded = signal<{ what: string; lesson: Lesson } | undefined>(undefined);

/** `what` tells the user what was lost, and makes the change one that they can undo. */
export function changeDraft(change: Partial<Lesson>, what?: string): void {
  const lesson = draft.peek();
  discarded.value = what && lesson.steps.length > 0 ? { what, lesson } : undefined;
  draft.value = { ...lesson, ...change };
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
