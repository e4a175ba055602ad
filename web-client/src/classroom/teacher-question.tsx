// A question on the teacher's screen, which is taken to be on the projector: no names, and no key before the reveal.
import type { JSX } from "preact";

import { Caption, type CaptionProps } from "../lessons/caption";
import { prepare } from "../lessons/prepare";
import { type Playing, playing } from "../lessons/state";
import { session } from "../page";
import { Bars, Choices, QuestionBox, Verdict } from "../questions/parts";
import type { Entry } from "../questions/results";
import { TapBoard } from "../questions/tap-picture";
import { icons } from "../ui/icons";
import { SheetButton } from "../ui/sheet";
import { Button } from "../ui/widgets";
import { ask, askNew, presentEntry, reveal } from "./asking";
import { questionIdOf } from "./lesson";
import { asked, roster } from "./state";

/** Those who answered and then left count on both sides. */
export function tally({ kind, given }: Entry): string {
  const count = Object.keys(given).length;
  const waiting = roster.value?.pupils.filter(({ id }) => given[id] === undefined).length ?? 0;
  return `${count} of ${count + waiting} ${kind === "task" ? "handed in" : "answered"}`;
}

export function RevealButton({ entry }: { entry: Entry }): JSX.Element | null {
  const live = session.connection.phase.value === "live";
  const press = (): void => {
    reveal(entry.id);
    document.querySelector<HTMLElement>(".sheet, .question")?.focus();
  };
  if (entry.revealed) return null;
  return (
    <Button look="primary" label={entry.kind === "task" ? "End the task" : "Reveal"} disabled={!live} onClick={press} />
  );
}

async function askStep(now: Playing): Promise<void> {
  const step = now.lesson.steps[now.index];
  const prepared = step && (await prepare(step));
  if (prepared?.question) askNew(prepared.question, questionIdOf(now));
  else if (prepared?.problem) session.say(prepared.problem);
}

export function TeacherCaption(props: CaptionProps): JSX.Element {
  const asking = asked.value;
  const entry = presentEntry.value;
  const now = playing.value;
  if (!asking) {
    // The class began at this step, or another question came between.
    const unasked = !entry && now?.lesson.steps[now.index]?.question;
    const button = unasked && (
      <Button look="filled" label="Ask this step's question" onClick={() => void askStep(now)} />
    );
    return <Caption {...props} question={button} />;
  }
  const { spread } = asking.reveal ?? {};
  const question = { ...asking, ...asking.reveal };
  const box = (
    <QuestionBox key={asking.id} question={asking}>
      {spread ? <Bars rows={spread.rows} marked /> : asking.kind === "choice" && <Choices question={asking} />}
      <Verdict question={question} />
      <div class="line question-tools">
        {entry && (
          <SheetButton
            sheet="answers"
            look="filled"
            label={spread?.right === undefined ? tally(entry) : `${spread.right} of ${spread.total} right`}
            title="See the answers"
          />
        )}
        {entry && <RevealButton entry={entry} />}
        {(!entry || entry.id.startsWith("spur.")) && (
          <Button look="icon" icon={icons.close} label="Close the question" onClick={() => ask()} />
        )}
      </div>
    </QuestionBox>
  );
  return (
    <Caption
      {...props}
      question={box}
      board={asking.kind === "tap" && <TapBoard question={question} dots={spread?.dots} />}
    />
  );
}
