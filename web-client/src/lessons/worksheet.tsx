import "./worksheet.css";

import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";

import { Choices, Verdict } from "../questions/parts";
import { type Question, withoutKey } from "../questions/question";
import { TapPicture } from "../questions/tap-picture";
import { useTicks } from "../ui/hooks";
import { icons } from "../ui/icons";
import { usePrinted } from "../ui/printed";
import { inTurn, Snapshot } from "../ui/snapshot";
import { Button, Choice, Problem } from "../ui/widgets";
import { agesText, hasQuestions, type Step, untitled } from "./lesson";
import { prepare, usePrepared } from "./prepare";
import { handout } from "./state";

const pages = [
  [false, "Worksheet"],
  [true, "Answer key"],
] as const;

function RoomToAnswer({ question: { kind, unit } }: { question: Question }): JSX.Element | null {
  if (kind === "choice") return null;
  if (kind === "tap") return <p class="quiet">Mark it in the picture.</p>;
  if (kind !== "task") return <p class="blank">{unit}</p>;
  return (
    <>
      <p class="quiet">Write down the date, the place and what you see.</p>
      <p class="blank" />
      <p class="blank" />
    </>
  );
}

function StepOnPaper({ step, number, keyed }: { step: Step; number: number; keyed: boolean }): JSX.Element {
  const prepared = usePrepared(step, (each) => inTurn(() => prepare(each)));
  const question = prepared?.question;
  return (
    <li>
      {question?.kind === "tap" ? (
        <TapPicture question={keyed ? question : withoutKey(question)} />
      ) : (
        <Snapshot view={prepared?.link} width={640} />
      )}
      <div class="stack">
        <h4 dir="auto">{`${number}. ${step.title}`}</h4>
        {step.caption && <p dir="auto">{step.caption}</p>}
        {question && (
          <p class="asked" dir="auto">
            {question.text}
          </p>
        )}
        {question?.kind === "choice" && <Choices question={question} />}
        {question && (keyed ? <Verdict question={question} /> : <RoomToAnswer question={question} />)}
        <div class="unprinted">
          <Problem text={prepared?.problem} />
        </div>
      </div>
    </li>
  );
}

/** It waits for the pictures, which would otherwise be missing from the paper. */
function PrintButton({ paper }: { paper: { current: HTMLElement | null } }): JSX.Element {
  useTicks(300);
  const loading = paper.current?.querySelector("[data-loading]") !== null;
  return (
    <Button
      look="primary"
      icon={icons.print}
      label={loading ? "Drawing the pictures…" : "Print"}
      disabled={loading}
      onClick={() => print()}
    />
  );
}

export function Worksheet(): JSX.Element | null {
  const [keyed, setKeyed] = useState(false);
  const paper = useRef<HTMLDivElement>(null);
  usePrinted();
  const lesson = handout.value;
  if (!lesson) return null;
  const { title, description, ages, standard, steps } = lesson;
  return (
    <div ref={paper} class="worksheet">
      <div class="line unprinted">
        {hasQuestions(lesson) && <Choice label="Page" options={pages} value={keyed} onChange={setKeyed} />}
        <PrintButton paper={paper} />
      </div>
      <h3 dir="auto">{`${title.trim() || untitled}${keyed ? ": answer key" : ""}`}</h3>
      {description && <p dir="auto">{description}</p>}
      {keyed ? (
        <p class="quiet">{[ages && agesText(ages), standard].filter(Boolean).join(" · ")}</p>
      ) : (
        <p class="blank name">Name</p>
      )}
      <ol>
        {steps.map(
          (step, index) =>
            (!keyed || step.question) && <StepOnPaper key={index} step={step} number={index + 1} keyed={keyed} />,
        )}
      </ol>
    </div>
  );
}
