import "./lessons.css";

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { session } from "../page";
import { newQuestion, TextField } from "../questions/fields";
import { saveFile } from "../ui/api";
import { icons } from "../ui/icons";
import { openSheet } from "../ui/sheet";
import { Button, Field, Problem, Switch } from "../ui/widgets";
import { changeDraft, changeStep, discarded, draft, moveStep } from "./draft";
import { EndingField } from "./ending-field";
import { lessonFile, limits, type Lesson, type Step } from "./lesson";
import { playOwn, WhereDraftsAreKept } from "./own-lessons";
import { flyTo } from "./playing";
import { handOut } from "./row";
import { mayPlay } from "./state";
import { changeClock, clocksChanged, presentLink, useStepClock } from "./step-clock";
import { StepOptions, StepQuestion } from "./step-fields";

// Finding the next view takes Search, Time or Layers, each in the editor's place. When they close, it comes back.
let lastSheet: string | undefined;
let displaced = false;
openSheet.subscribe((sheet) => {
  const comesBack = displaced && sheet === undefined && mayPlay.peek();
  displaced = sheet !== undefined && !["editor", "menu"].includes(sheet) && (displaced || lastSheet === "editor");
  lastSheet = sheet;
  if (comesBack) openSheet.value = "editor";
});

const doubleTapMs = 350;
let lastPress = { what: "", atMs: 0 };
// Two presses with a change of view between them are two, however quick.
session.on("input", () => (lastPress.what = ""));

/** Takes a double click for one press. Not every touch screen counts its taps. */
const once = (what: string, act: () => void) => (event: MouseEvent) => {
  const repeated = event.detail > 1 || (lastPress.what === what && event.timeStamp - lastPress.atMs < doubleTapMs);
  lastPress = { what, atMs: event.timeStamp };
  if (!repeated) act();
};

const whenWhole = (use: () => void) => (): void => void clocksChanged().then(use);

function StepEditor({ step, index, move }: { step: Step; index: number; move: (to: number) => void }): JSX.Element {
  const { steps } = draft.value;
  const name = `step ${index + 1}`;
  const clock = useStepClock(step.link);
  const typed = (field: "title" | "caption") => (event: { currentTarget: { value: string } }) => {
    changeStep(index, { [field]: event.currentTarget.value });
  };
  const retake = async (): Promise<void> =>
    changeStep(index, { link: await presentLink() }, `The view of ${name} was replaced.`);
  const remove = (): void =>
    changeDraft({ steps: steps.filter((_, place) => place !== index) }, `Step ${index + 1} was deleted.`);
  return (
    <li class="step">
      <div class="line">
        <button type="button" class="thumbnail" aria-label={`Show ${name}`} onClick={() => flyTo(step.link)}>
          <img
            loading="lazy"
            alt=""
            src={session.url("snapshot.jpg", { view: step.link, width: "384", height: "216" })}
          />
          <span>{index + 1}</span>
        </button>
        <input
          dir="auto"
          aria-label={`Title of ${name}`}
          placeholder="Title"
          maxLength={limits.title}
          value={step.title}
          onInput={typed("title")}
        />
      </div>
      <textarea
        dir="auto"
        aria-label={`Caption of ${name}`}
        placeholder="Caption"
        maxLength={limits.caption}
        value={step.caption}
        onInput={typed("caption")}
      />
      {clock?.paused === false && <EndingField index={index} clock={clock} />}
      <StepQuestion step={step} index={index} />
      <StepOptions step={step} index={index} />
      <div class="step-tools">
        <Button
          look="icon"
          icon={icons.up}
          label={`Move ${name} up`}
          disabled={index === 0}
          onClick={() => move(index - 1)}
        />
        <Button
          look="icon"
          icon={icons.down}
          label={`Move ${name} down`}
          disabled={index === steps.length - 1}
          onClick={() => move(index + 1)}
        />
        {clock && (
          <Button
            look="icon"
            icon={icons.play}
            label={`Let time run in ${name}`}
            aria-pressed={!clock.paused}
            onClick={() => changeClock(index, { paused: String(!clock.paused) })}
          />
        )}
        <Button
          look="icon"
          icon={icons.camera}
          label={`Use the present view for ${name}`}
          onClick={() => void retake()}
        />
        {!step.question && (
          <Button
            look="icon"
            icon={icons.help}
            label={`Add a question to ${name}`}
            onClick={() => changeStep(index, { question: newQuestion() })}
          />
        )}
        <Button look="icon" icon={icons.trash} label={`Delete ${name}`} onClick={once("delete", remove)} />
      </div>
    </li>
  );
}

function Steps(): JSX.Element {
  const list = useRef<HTMLOListElement>(null);
  const { steps } = draft.value;
  // The focus follows a moved step, so that the same key moves it further.
  const mover = (from: number) => (to: number) => {
    moveStep(from, to);
    list.current?.children[to]?.querySelectorAll<HTMLElement>(".step-tools button")[to < from ? 0 : 1]?.focus();
  };
  // It opens at the last step, where the work goes on.
  const count = useRef(steps.length - 1);
  useLayoutEffect(() => {
    if (steps.length === count.current + 1) list.current?.lastElementChild?.scrollIntoView({ block: "center" });
    count.current = steps.length;
  }, [steps.length]);
  return (
    <ol ref={list} class="stack" aria-label="Steps" hidden={steps.length === 0}>
      {steps.map((step, index) => (
        <StepEditor key={index} step={step} index={index} move={mover(index)} />
      ))}
    </ol>
  );
}

export function Editor(): JSX.Element {
  const lesson = draft.value;
  const undoable = discarded.value;
  const [problem, setProblem] = useState<string>();
  const empty = lesson.steps.length === 0;
  const add = async (): Promise<void> => {
    const link = await presentLink();
    changeDraft({ steps: [...draft.peek().steps, { link, caption: "", title: "" }] });
  };
  const save = (): void => {
    const { name, text } = lessonFile(draft.peek());
    const file = new Blob([text], { type: "application/json" });
    setProblem(
      file.size > limits.bytes
        ? `Saved, but too long to open again: a lesson is at most ${limits.bytes / 1000} kB.`
        : undefined,
    );
    saveFile(name, file);
  };
  const withDraft = (use: (whole: Lesson) => void): (() => void) => whenWhole(() => use(draft.peek()));
  return (
    <>
      <Field label="Title of the lesson">
        {(id) => (
          <input
            dir="auto"
            id={id}
            maxLength={limits.title}
            value={lesson.title}
            onInput={(event) => changeDraft({ title: event.currentTarget.value })}
          />
        )}
      </Field>
      <details class="fold">
        <summary>About the lesson</summary>
        <div class="stack">
          <TextField
            lines
            label="Description"
            most={limits.caption}
            value={lesson.description}
            onInput={(description) => changeDraft({ description })}
          />
          <TextField label="Ages" value={lesson.ages} onInput={(ages) => changeDraft({ ages })} />
          <TextField
            label="Standard that it serves"
            most={limits.caption}
            value={lesson.standard}
            onInput={(standard) => changeDraft({ standard })}
          />
          <Switch
            label="In a kiosk, start again at the end"
            on={lesson.loop !== false}
            onChange={(loop) => changeDraft({ loop })}
          />
        </div>
      </details>
      {empty && <p class="quiet">Find a view and add it as a step, then the next.</p>}
      <WhereDraftsAreKept />
      <Steps />
      <div class="stack editor-foot">
        <div class="stack editor-add">
          <Problem text={problem} />
          {undoable && (
            <div class="line" role="status">
              <p class="quiet">{undoable.what}</p>
              <Button icon={icons.undo} label="Undo" onClick={undoable.undo} />
            </div>
          )}
          <Button
            look="primary"
            icon={icons.plus}
            label="Add this view"
            disabled={lesson.steps.length >= limits.steps}
            onClick={once("add", () => void add())}
          />
        </div>
        <div class="halves">
          <Button look="filled" icon={icons.play} label="Play it" disabled={empty} onClick={withDraft(playOwn)} />
          <Button look="filled" icon={icons.download} label="Save" disabled={empty} onClick={whenWhole(save)} />
          <Button
            look="filled"
            icon={icons.code}
            label="Get its link"
            disabled={empty}
            onClick={withDraft(handOut("lesson-link"))}
          />
          <Button
            look="filled"
            icon={icons.print}
            label="Worksheet"
            disabled={empty}
            onClick={withDraft(handOut("worksheet"))}
          />
        </div>
      </div>
    </>
  );
}
