// The teacher's side of questions. The room has the present one; the markbook has them all, with their keys.
import { computed, effect, untracked } from "@preact/signals";

import { session } from "../page";
import type { Question } from "../questions/question";
import { askingOf, changeEntry, enter, entryOf, noteNames } from "./markbook";
import { asked, classState, roomCode, roster } from "./state";

/** The markbook's entry for the room's question. */
export const presentEntry = computed(() => {
  const state = classState.value;
  return state?.teacher ? entryOf(state.code, state.question) : undefined;
});

/** Without an id that this device knows, the present question ends. */
export function ask(id?: string): void {
  const entry = entryOf(roomCode(), id);
  session.send({ type: "ask", question: entry && askingOf(entry) });
}

export function askNew(question: Question, id = `spur.${Date.now().toString(36)}`): void {
  ask(enter(roomCode(), id, question).id);
}

export function reveal(id: string): void {
  changeEntry(roomCode(), id, () => ({ revealed: true }));
  ask(id);
}

session.on("askAgain", ({ question }) => ask(question));
// A reveal may have been sent into a dead connection.
session.on(
  "question",
  ({ id, reveal: out }) => !out && presentEntry.peek()?.id === id && presentEntry.peek()?.revealed && ask(id),
);
session.on("answers", ({ question, answers }) => {
  const code = roomCode();
  noteNames(
    code,
    answers.filter(({ id }) => !roster.peek()?.pupils.some((pupil) => pupil.id === id)),
  );
  changeEntry(code, question, ({ given }) => ({
    given: { ...given, ...Object.fromEntries(answers.map(({ id, answer }) => [id, answer])) },
  }));
  // These were on their way at the reveal, and belong in its spread.
  const entry = presentEntry.peek();
  if (
    entry?.id === question &&
    entry.revealed &&
    asked.peek()?.reveal?.spread.total !== Object.keys(entry.given).length
  )
    ask(question);
});

// Whoever was there for a question is in the results, with or without an answer.
effect(() => {
  const pupils = roster.value?.pupils;
  if (pupils && classState.value?.question) untracked(() => noteNames(roomCode(), pupils));
});
