// What a question looks like to whoever answers it, and once its answer is out.
import "./questions.css";

import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { icons } from "../ui/icons";
import { Button, Icon, Problem } from "../ui/widgets";
import {
  type Answer,
  isRight,
  keyText,
  type Kind,
  letterOf,
  type Question,
  questionLimits,
  readNumber,
} from "./question";
import type { SpreadRow } from "./spread";

/** Tells the style sheet the kind of question, and how much of the screen is left above it for the picture. */
function makeRoom(kind: Kind, caption: Element): () => void {
  const { dataset, style } = document.body;
  const measure = new ResizeObserver(() => {
    const free = Math.max(caption.getBoundingClientRect().top, 0.3 * innerHeight);
    style.setProperty("--free", `${free}px`);
    style.setProperty("--free-scale", String(Math.max(0.7, Math.min(1, free / innerWidth))));
  });
  for (const part of [caption, ...document.querySelectorAll("#panels, .dock")]) measure.observe(part);
  dataset.question = kind;
  return () => {
    measure.disconnect();
    delete dataset.question;
  };
}

export function QuestionBox({
  question: { kind, text },
  children,
}: {
  question: Question;
  children: ComponentChildren;
}): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => (box.current?.parentElement ? makeRoom(kind, box.current.parentElement) : undefined), [kind]);
  return (
    <div ref={box} class="question" role="group" aria-label="Question" tabIndex={0}>
      <p class="asked" dir="auto" role="alert">
        {text || (kind === "task" ? "Find the view" : "What do you think?")}
      </p>
      {children}
    </div>
  );
}

interface AnswerProps {
  question: Question;
  own?: Answer;
  onAnswer?: (answer: Answer) => void;
}

/** Without `onAnswer` they can only be read. */
export function Choices({ question: { choices = [] }, own, onAnswer }: AnswerProps): JSX.Element {
  const Item = onAnswer ? "button" : "p";
  return (
    <div class={`choices ${choices.every(({ length }) => length <= 12) ? "brief" : ""}`}>
      {choices.map((words, index) => (
        <Item
          key={index}
          class={onAnswer ? "button filled-look" : undefined}
          {...(onAnswer && { "aria-pressed": own === index + 1, onClick: () => onAnswer(index + 1) })}
        >
          <b>{letterOf(index + 1)}</b> <bdi>{words}</bdi>
        </Item>
      ))}
    </div>
  );
}

/** For a number or a text. */
export function TypedAnswer({ question, own, onAnswer, action }: AnswerProps & { action: string }): JSX.Element {
  const [typed, setTyped] = useState<string>();
  const [problem, setProblem] = useState<string>();
  const { kind, unit } = question;
  const earlier =
    typeof own === "number" ? own.toLocaleString(undefined, { maximumSignificantDigits: 15, useGrouping: false }) : own;
  const text = typed ?? (typeof earlier === "string" ? earlier : "");
  const submit = (event: Event): void => {
    event.preventDefault();
    const answer = kind === "number" ? readNumber(text, unit) : text.trim() || undefined;
    const wanted = kind === "text" ? "Type your answer first." : unit ? `Type a number, in ${unit}.` : "Type a number.";
    setProblem(answer === undefined ? wanted : undefined);
    if (answer !== undefined) onAnswer?.(answer);
  };
  return (
    <>
      <form class="line" onSubmit={submit}>
        <input
          dir="auto"
          aria-label={unit ? `Your answer, in ${unit}` : "Your answer"}
          placeholder={kind === "number" ? "A number" : "Your answer"}
          autocomplete="off"
          enterKeyHint="send"
          maxLength={questionLimits.short}
          value={text}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
        {unit && <bdi class="unit">{unit}</bdi>}
        <Button type="submit" look="primary" label={action} />
      </form>
      <Problem text={problem} />
    </>
  );
}

/** `marked` shows which are right. */
export function Bars({ rows, marked }: { rows: SpreadRow[]; marked: boolean }): JSX.Element | null {
  const most = Math.max(1, ...rows.map(({ count }) => count));
  if (rows.length === 0) return null;
  return (
    <ul class="bars" aria-label="The spread of answers">
      {rows.map(({ label, count, right }, index) => (
        <li key={index} class={marked && right ? "right" : undefined} style={{ "--share": count / most }}>
          <bdi>{label}</bdi>
          {marked && right && (
            <>
              <Icon path={icons.check} />
              <span class="unseen">right:</span>
            </>
          )}
          <b>{count}</b>
        </li>
      ))}
    </ul>
  );
}

/** Whether `own` is right, what is, and why. */
export function Verdict({ question, own }: AnswerProps): JSX.Element {
  const right = own === undefined ? undefined : isRight(question, own);
  const key = keyText(question);
  return (
    <div class="verdict" role="status">
      {key && (
        <p>
          {right !== undefined && <b class={right ? "right" : "wrong"}>{right ? "Right. " : "Not quite. "}</b>}
          {question.kind === "tap" ? (
            "The answer is ringed."
          ) : (
            <>
              Answer: <bdi>{key}</bdi>
            </>
          )}
        </p>
      )}
      {question.explanation && <p dir="auto">{question.explanation}</p>}
    </div>
  );
}
