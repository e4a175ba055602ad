import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { Caption, type CaptionProps } from "../lessons/caption";
import { usePrepared } from "../lessons/prepare";
import { playing } from "../lessons/state";
import { presentLink } from "../lessons/step-clock";
import { icons } from "../ui/icons";
import { Button, Problem } from "../ui/widgets";
import { answerAlone, entriesOf, me } from "./attempt";
import { Choices, QuestionBox, TypedAnswer, Verdict } from "./parts";
import { type Answer, answerText, type Question, withoutKey } from "./question";
import { TapBoard } from "./tap-picture";

interface ControlsProps {
  question: Question;
  picked?: Answer;
  onPick: (answer: Answer) => void;
  onAnswer: (answer: Answer) => void;
}

function Controls({ question, picked, onPick, onAnswer }: ControlsProps): JSX.Element {
  const { kind } = question;
  if (kind === "number" || kind === "text")
    return <TypedAnswer question={question} action="Check" onAnswer={onAnswer} />;
  return (
    <>
      {kind === "choice" && <Choices question={question} own={picked} onAnswer={onPick} />}
      <Button
        look="primary"
        label="Check"
        disabled={picked === undefined}
        onClick={() => picked !== undefined && onAnswer(picked)}
      />
    </>
  );
}

/** A step's caption, with a question that marks itself. The first answer counts. */
export function OwnCaption(props: CaptionProps): JSX.Element {
  const now = playing.value;
  const step = now?.lesson.steps[now.index];
  const prepared = usePrepared(step?.question?.kind === "tap" ? step : undefined);
  const [pick, setPick] = useState<{ step: typeof step; answer: Answer }>();
  if (!now || !step?.question) return <Caption {...props} />;

  const entry = entriesOf(now.lesson).find(({ id }) => id === String(now.index));
  const given = entry?.given[me];
  const question = (given === undefined ? prepared?.question : entry) ?? step.question;
  const picked = pick?.step === step ? pick.answer : undefined;
  const onPick = (answer: Answer): void => setPick({ step, answer });
  const onAnswer = (answer: Answer): void => {
    answerAlone(now.lesson, now.index, question, answer);
    setPick(undefined);
    // The control that had the focus is about to go.
    document.querySelector<HTMLElement>(".question")?.focus();
  };
  const isOpen = given === undefined;
  const box = (
    <QuestionBox key={now.index} question={question}>
      {question.kind === "task" ? (
        <Button
          look={isOpen ? "primary" : "filled"}
          icon={isOpen ? icons.camera : icons.check}
          label={isOpen ? "Keep this view" : "Kept. Use this view instead"}
          onClick={() => void presentLink().then(onAnswer)}
        />
      ) : isOpen ? (
        <Controls question={question} picked={picked} onPick={onPick} onAnswer={onAnswer} />
      ) : (
        question.kind !== "tap" && (
          <p class="quiet">
            You answered: <bdi>{answerText(question, given)}</bdi>
          </p>
        )
      )}
      <Problem text={isOpen ? prepared?.problem : undefined} />
      <Verdict question={isOpen ? withoutKey(question) : question} own={given} />
    </QuestionBox>
  );
  const board = question.picture !== undefined && (
    <TapBoard
      question={isOpen ? withoutKey(question) : question}
      own={given ?? picked}
      onTap={isOpen ? onPick : undefined}
    />
  );
  return <Caption {...props} question={box} board={board} />;
}
