// The parts of a step that most steps go without.
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { KeyFields, QuestionFields } from "../questions/fields";
import type { Question } from "../questions/question";
import { messageOf } from "../ui/api";
import { icons } from "../ui/icons";
import { Button, Field, Problem, Switch } from "../ui/widgets";
import { changeStep } from "./draft";
import type { Step } from "./lesson";
import { linkFrom } from "./prepare";

interface StepProps {
  step: Step;
  index: number;
}

function QuestionEditor({ step: { link }, index, question }: StepProps & { question: Question }): JSX.Element {
  // A new one opens at once; those that are written stay out of the way.
  const [open, setOpen] = useState(question.text === "");
  const name = `step ${index + 1}`;
  const fields = {
    question,
    link,
    onChange: (next: Question, lost?: string) => changeStep(index, { question: next }, lost),
  };
  return (
    <details
      class="fold"
      open={open}
      aria-label={`Question of ${name}`}
      onToggle={(event) => setOpen(event.currentTarget.open)}
    >
      <summary>
        {question.kind === "task" ? "Task" : "Question"}
        {!open && <bdi>: {question.text}</bdi>}
      </summary>
      {open && (
        <div class="stack">
          <QuestionFields {...fields} />
          <KeyFields {...fields} />
          <Button
            icon={icons.trash}
            label="Delete the question"
            onClick={() => changeStep(index, { question: undefined }, `The question of ${name} was deleted.`)}
          />
        </div>
      )}
    </details>
  );
}

export function StepQuestion(props: StepProps): JSX.Element | null {
  const { question } = props.step;
  return question ? <QuestionEditor {...props} question={question} /> : null;
}

export function StepOptions({ step, index }: StepProps): JSX.Element {
  const [problem, setProblem] = useState<string>();
  const setHome = (home: boolean): void => {
    setProblem(undefined);
    // Any place tells whether the view can be moved.
    (home ? linkFrom("0,0", step.link) : Promise.resolve()).then(
      () => changeStep(index, { home }),
      (error: unknown) => setProblem(messageOf(error)),
    );
  };
  return (
    <details class="fold" aria-label={`Options of step ${index + 1}`}>
      <summary>Options</summary>
      <div class="stack">
        <Switch label="Show it from the class's home" on={step.home === true} onChange={setHome} />
        <Problem text={problem} />
        <Field label="Seconds in a clip or a kiosk">
          {(id) => (
            <input
              id={id}
              type="number"
              step="any"
              min={1}
              max={3600}
              placeholder="As long as it takes to read"
              ref={(input) => {
                if (input && document.activeElement !== input) input.value = String(step.seconds ?? "");
              }}
              onInput={({ currentTarget: { validity, valueAsNumber } }) =>
                validity.valid && changeStep(index, { seconds: valueAsNumber || undefined })
              }
            />
          )}
        </Field>
      </div>
    </details>
  );
}
