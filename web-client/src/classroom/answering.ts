// A pupil's side of questions. The page keeps its answers, and gives them again to a room that may have lost them.
import { session } from "../page";
import type { Answer } from "../questions/question";
import { keptByKey } from "../ui/kept-by-key";
import { classState, roomCode } from "./state";

const notebooks = keptByKey<{
  /** What the room has confirmed, by question. */
  given: Record<string, Answer | undefined>;
  unconfirmed: { question: string; answer: Answer };
  /** The last task that sent this pupil off. */
  task: string;
}>("answers");

export function ownAnswer(id: string): { answer?: Answer; confirmed: boolean } {
  const { given, unconfirmed } = notebooks.get(roomCode());
  return unconfirmed?.question === id
    ? { answer: unconfirmed.answer, confirmed: false }
    : { answer: given?.[id], confirmed: true };
}

export function giveAnswer(question: string, answer: Answer): void {
  notebooks.update(roomCode(), { unconfirmed: { question, answer } });
  if (session.connection.phase.peek() === "live") session.send({ type: "answer", question, answer });
}

function giveUpUnconfirmed(): void {
  if (!notebooks.get(roomCode()).unconfirmed) return;
  notebooks.update(roomCode(), { unconfirmed: undefined });
  session.say("The question closed before your last answer was confirmed.");
}

session.on("answered", ({ question, answer }) => {
  const { given, unconfirmed } = notebooks.get(roomCode());
  const confirms = JSON.stringify(unconfirmed) === JSON.stringify({ question, answer });
  notebooks.update(roomCode(), {
    given: { ...given, [question]: answer },
    unconfirmed: confirms ? undefined : unconfirmed,
  });
});

session.on("question", ({ id, kind, reveal }) => {
  if (classState.peek()?.teacher) return;
  const { answer } = ownAnswer(id);
  if (reveal) {
    giveUpUnconfirmed();
  } else if (answer !== undefined) {
    session.send({ type: "answer", question: id, answer });
  } else if (kind === "task" && notebooks.get(roomCode()).task !== id) {
    notebooks.update(roomCode(), { task: id });
    session.send({ type: "explore", on: true });
  }
});

session.on(
  "class",
  ({ teacher, question }) =>
    teacher || notebooks.get(roomCode()).unconfirmed?.question === question || giveUpUnconfirmed(),
);
session.on(
  "error",
  ({ code }) => /^(question_closed|bad_answer)$/.test(code) && notebooks.update(roomCode(), { unconfirmed: undefined }),
);
