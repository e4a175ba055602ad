import type { JSX } from "preact";

import { Caption, type CaptionProps } from "../lessons/caption";
import { presentLink } from "../lessons/step-clock";
import { session } from "../page";
import { Bars, Choices, QuestionBox, TypedAnswer, Verdict } from "../questions/parts";
import { type Answer, answerText } from "../questions/question";
import { TapBoard } from "../questions/tap-picture";
import { icons } from "../ui/icons";
import { Button } from "../ui/widgets";
import { giveAnswer, ownAnswer } from "./answering";
import type { Asking } from "./messages";
import { asked, classState } from "./state";

function TaskButton({ id, handedIn }: { id: string; handedIn: boolean }): JSX.Element {
  const explore = (on: boolean): void => session.send({ type: "explore", on });
  const handIn = async (): Promise<void> => {
    giveAnswer(id, await presentLink());
    // Someone may be waiting for the place.
    explore(false);
  };
  if (classState.value?.exploring)
    return <Button look="primary" icon={icons.camera} label="Hand in this view" onClick={() => void handIn()} />;
  return (
    <Button
      look={handedIn ? "filled" : "primary"}
      icon={icons.compass}
      label={handedIn ? "Try again" : "Go and find it"}
      onClick={() => explore(true)}
    />
  );
}

function progressOf(asking: Asking): string {
  const { answer, confirmed } = ownAnswer(asking.id);
  if (answer === undefined)
    return asking.reveal ? "You did not answer." : asking.kind === "tap" ? "Tap the picture." : "";
  if (!confirmed) return "Sending…";
  if (asking.kind === "task") return "Your view is handed in.";
  if (asking.kind === "tap") return asking.reveal ? "Your tap is the cross." : "Sent. Tap again to change it.";
  return `${asking.reveal ? "You answered" : "Sent"}: ${answerText(asking, answer)}`;
}

export function PupilCaption(props: CaptionProps): JSX.Element {
  const asking = asked.value;
  if (!asking) return <Caption {...props} />;
  const { id, kind, reveal } = asking;
  const question = { ...asking, ...reveal };
  const own = ownAnswer(id).answer;
  const onAnswer = (answer: Answer): void => giveAnswer(id, answer);
  const box = (
    <QuestionBox key={id} question={asking}>
      {!reveal && kind === "choice" && <Choices question={asking} own={own} onAnswer={onAnswer} />}
      {!reveal && (kind === "number" || kind === "text") && (
        <TypedAnswer question={asking} own={own} action="Send" onAnswer={onAnswer} />
      )}
      {!reveal && kind === "task" && <TaskButton id={id} handedIn={own !== undefined} />}
      <p class="quiet" role="status">
        {progressOf(asking)}
      </p>
      <Verdict question={question} own={own} />
      {reveal && <Bars rows={reveal.spread.rows} marked />}
    </QuestionBox>
  );
  const board = kind === "tap" && (
    <TapBoard question={question} own={own} dots={reveal?.spread.dots} onTap={reveal ? undefined : onAnswer} />
  );
  return <Caption {...props} question={box} board={board} />;
}
