// The fields of a question, for the editor and for a teacher who asks on the spur of the moment.
import "./questions.css";

import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";

import { contentsOf, usePrepared } from "../lessons/prepare";
import type { Point } from "../stream/messages";
import { icons } from "../ui/icons";
import { Button, Field, Problem } from "../ui/widgets";
import { apart, type Kind, letterOf, type Question, questionLimits, readNumber, usualTapTolerance } from "./question";
import { TapPicture } from "./tap-picture";

const kindWords: Record<Kind, string> = {
  choice: "A choice",
  number: "A number",
  text: "A short text",
  tap: "Tap it in the picture",
  task: "A task: find a view",
};

export const newQuestion = (kind: Kind = "choice", text = ""): Question => ({
  kind,
  text,
  ...(kind === "choice" && { choices: ["", "", "", ""] }),
});

interface FieldsProps {
  question: Question;
  /** The view that a tap is for. */
  link: string;
  /** `lost` says what the change took away. */
  onChange: (question: Question, lost?: string) => void;
}

interface TextProps {
  label: string;
  value?: string;
  most?: number;
  lines?: boolean;
  onInput: (text: string) => void;
}

/** What is half typed stays in the field, whatever is made of it. */
export function TextField({ label, value = "", most = questionLimits.short, lines, onInput }: TextProps): JSX.Element {
  const [typed, setTyped] = useState<string>();
  const shared = {
    dir: "auto" as const,
    maxLength: most,
    value: typed ?? value,
    onBlur: () => setTyped(undefined),
    onInput({ currentTarget }: { currentTarget: { value: string } }) {
      setTyped(currentTarget.value);
      onInput(currentTarget.value);
    },
  };
  return (
    <Field label={label}>{(id) => (lines ? <textarea id={id} {...shared} /> : <input id={id} {...shared} />)}</Field>
  );
}

function ChoiceFields({ question, onChange }: FieldsProps): JSX.Element {
  const { choices = [], answer = [] } = question;
  const remove = (number: number) => (): void => {
    const rest = answer.map(Number).filter((each) => each !== number);
    const changed = {
      choices: choices.filter((_, index) => index + 1 !== number),
      answer: rest.map((each) => each - Number(each > number)),
    };
    onChange({ ...question, ...changed }, `Choice ${letterOf(number)} was deleted.`);
  };
  return (
    <>
      {choices.map((words, index) => {
        const letter = letterOf(index + 1);
        return (
          <div key={index} class="line">
            <input
              dir="auto"
              aria-label={`Choice ${letter}`}
              placeholder={letter}
              maxLength={questionLimits.short}
              value={words}
              onInput={({ currentTarget }) =>
                onChange({
                  ...question,
                  choices: choices.map((each, place) => (place === index ? currentTarget.value : each)),
                })
              }
            />
            <Button
              look="icon"
              icon={icons.close}
              label={`Delete choice ${letter}`}
              disabled={choices.length <= 2}
              onClick={remove(index + 1)}
            />
          </div>
        );
      })}
      {choices.length < questionLimits.choices && (
        <Button
          icon={icons.plus}
          label="Add a choice"
          onClick={() => onChange({ ...question, choices: [...choices, ""] })}
        />
      )}
    </>
  );
}

function RightChoices({ question, onChange }: FieldsProps): JSX.Element {
  const { choices = [], answer = [] } = question;
  const toggle = (number: number) => (): void =>
    onChange({
      ...question,
      answer: answer.includes(number) ? answer.filter((each) => each !== number) : [...answer, number],
    });
  return (
    <div class="field" role="group" aria-label="Right answer">
      <small>Right answer</small>
      <div class="choice">
        {choices.map((_, index) => (
          <Button
            key={index}
            look="filled"
            label={letterOf(index + 1)}
            aria-pressed={answer.includes(index + 1)}
            onClick={toggle(index + 1)}
          />
        ))}
      </div>
    </div>
  );
}

function RightNumber({ question, onChange }: FieldsProps): JSX.Element {
  const shown = (number: unknown): string =>
    typeof number === "number"
      ? number.toLocaleString(undefined, { maximumSignificantDigits: 15, useGrouping: false })
      : "";
  const setAnswer = (text: string): void => {
    const number = readNumber(text, question.unit);
    onChange({ ...question, answer: number === undefined ? undefined : [number] });
  };
  return (
    <div class="line">
      <TextField label="Right answer" value={shown(question.answer?.[0])} onInput={setAnswer} />
      <TextField
        label="Give or take"
        value={shown(question.tolerance)}
        onInput={(text) =>
          onChange({ ...question, tolerance: Math.abs(readNumber(text, question.unit) ?? 0) || undefined })
        }
      />
    </div>
  );
}

function RightTexts({ question, onChange }: FieldsProps): JSX.Element {
  const lines = (text: string): string[] =>
    text
      .split("\n")
      .map((line) => line.trim().slice(0, questionLimits.short))
      .filter(Boolean)
      .slice(0, questionLimits.answers);
  return (
    <TextField
      lines
      label="Right answers, one a line"
      most={questionLimits.answers * questionLimits.short}
      value={question.answer?.filter((each) => typeof each === "string").join("\n")}
      onInput={(text) => onChange({ ...question, answer: lines(text) })}
    />
  );
}

/** A planet or a star that is tapped is kept by name, and so is found again from another place or on another night. */
function RightSpot({ question, link, onChange }: FieldsProps): JSX.Element {
  const { answer, tolerance = usualTapTolerance } = question;
  const step = useMemo(
    () => ({ link, caption: "", title: "", question: { kind: "tap" as const, text: "", answer } }),
    [link, answer],
  );
  const prepared = usePrepared(step);
  const choose = async (spot: Point): Promise<void> => {
    const { things } = await contentsOf(link).catch(() => ({ things: [] }));
    const snapsWithin = 0.03;
    const [nearest] = things
      .filter(({ reach = 0 }) => reach < snapsWithin)
      .sort((a, b) => apart(a, spot) - apart(b, spot));
    onChange({ ...question, answer: [nearest && apart(nearest, spot) < snapsWithin ? nearest.id : spot] });
  };
  return (
    <>
      <small>Tap the right answer.</small>
      <TapPicture
        question={{ ...question, picture: link, answer: prepared?.question?.answer }}
        onTap={(spot) => void choose(spot)}
      />
      <Problem text={prepared?.problem} />
      {!!answer?.length && (
        <div class="line">
          <input
            type="range"
            aria-label="How near a tap must be"
            min={0.02}
            max={0.4}
            step={0.01}
            value={tolerance}
            onInput={({ currentTarget }) => onChange({ ...question, tolerance: currentTarget.valueAsNumber })}
          />
          <Button label="No right answer" onClick={() => onChange({ ...question, answer: undefined })} />
        </div>
      )}
    </>
  );
}

const rightFields = { choice: RightChoices, number: RightNumber, text: RightTexts, tap: RightSpot, task: undefined };

export function KeyFields(props: FieldsProps): JSX.Element {
  const { question, onChange } = props;
  const Right = rightFields[question.kind];
  return (
    <>
      {Right && <Right {...props} />}
      <TextField
        lines
        label="Explanation, shown afterwards"
        most={questionLimits.text}
        value={question.explanation}
        onInput={(explanation) => onChange({ ...question, explanation })}
      />
    </>
  );
}

export function QuestionFields(props: FieldsProps): JSX.Element {
  const { question, onChange } = props;
  const changeKind = (kind: Kind): void => {
    const losesWork = question.answer?.length ?? question.choices?.some(Boolean);
    onChange(
      { ...newQuestion(kind, question.text), explanation: question.explanation },
      losesWork ? "The question's answers were cleared." : undefined,
    );
  };
  return (
    <>
      <select
        aria-label="Kind of question"
        value={question.kind}
        onChange={(event) => changeKind(event.currentTarget.value as Kind)}
      >
        {Object.entries(kindWords).map(([kind, words]) => (
          <option key={kind} value={kind}>
            {words}
          </option>
        ))}
      </select>
      <TextField
        lines
        label={question.kind === "task" ? "What to find" : "What to ask"}
        most={questionLimits.text}
        value={question.text}
        onInput={(text) => onChange({ ...question, text })}
      />
      {question.kind === "choice" && <ChoiceFields {...props} />}
      {question.kind === "number" && (
        <TextField label="Unit" value={question.unit} onInput={(unit) => onChange({ ...question, unit })} />
      )}
    </>
  );
}
