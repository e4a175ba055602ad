import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import { withPicture } from "../lessons/prepare";
import { presentLink } from "../lessons/step-clock";
import { session } from "../page";
import { KeyFields, newQuestion, QuestionFields } from "../questions/fields";
import { messageOf } from "../ui/api";
import { closeSheet } from "../ui/sheet";
import { Button, Problem } from "../ui/widgets";
import { askNew } from "./asking";

/** It stays while the teacher looks for the view. */
const typed = signal(newQuestion());

/** A question on the spur of the moment. It can be spoken, and so needs no words. */
export function AskSheet(): JSX.Element {
  const question = typed.value;
  const [link, setLink] = useState<string>();
  const [problem, setProblem] = useState<string>();
  const [keying, setKeying] = useState(false);
  // A right spot belongs to the view that it was set in.
  const needsView = keying && question.kind === "tap";
  useEffect(() => void (needsView && !link && presentLink().then(setLink)), [needsView]);
  const send = async (): Promise<void> => {
    const keyedIn = question.kind === "tap" && question.answer?.length ? question.picture : undefined;
    askNew(await withPicture(question, keyedIn ?? (question.kind === "tap" ? await presentLink() : "")));
    typed.value = newQuestion(question.kind);
    closeSheet();
  };
  const shownLink = (question.answer?.length ? question.picture : undefined) ?? link ?? "";
  const fields = {
    question,
    link: shownLink,
    onChange: (next: typeof question) => (typed.value = next.kind === "tap" ? { ...next, picture: shownLink } : next),
  };
  return (
    <div class="stack">
      <QuestionFields {...fields} />
      <details class="fold" onToggle={(event) => setKeying(event.currentTarget.open)}>
        <summary>The right answer, now or later</summary>
        <div class="stack">{keying && (!needsView || shownLink) && <KeyFields {...fields} />}</div>
      </details>
      <Problem text={problem} />
      <div class="stack sheet-foot">
        <Button
          look="primary"
          label={question.kind === "task" ? "Send them off" : "Ask the class"}
          disabled={session.connection.phase.value !== "live"}
          onClick={() => void send().catch((error: unknown) => setProblem(messageOf(error)))}
        />
      </div>
    </div>
  );
}
