import "./lessons.css";

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { session } from "../page";
import { saveFile } from "../ui/api";
import { icons } from "../ui/icons";
import { closeSheet, openSheet } from "../ui/sheet";
import { Button, Field, Problem } from "../ui/widgets";
import { changeDraft, changeStep, discarded, draft, emptyLesson, moveStep, replaceDraft } from "./draft";
import { WhereDraftsAreKept } from "./earlier-drafts";
import { EndingField } from "./ending-field";
import { lessonFile, limits, type Step, untitled } from "./lesson";
import { OpenFileButton } from "./open-file";
import { flyTo, play } from "./playing";
import { mayPlay } from "./state";
import { changeClock, clocksChanged, useStepClock, withClock } from "./step-clock";

// Finding the next view takes Search, Time or Layers, each in the editor's place. When they close, it comes back.
let lastSheet: string | undefined;
let displaced = false;
openSheet.subscribe((sheet) => {
  const comesBack = displaced && sheet === undefined && mayPlay.peek();
  displaced = sheet !== undefined && !["editor", "menu"].includes(sheet) && (displaced || lastSheet === "editor");
  lastSheet = sheet;
  if (comesBack) openSheet.value = "editor";
});

/** Paused, so that the step looks the same however long the teacher talks. */
async function presentLink(): Promise<string> {
  const { fixed } = await session.links();
  return withClock(fixed, { paused: "1", ending: "never" }).catch(() => fixed);
}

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
  const start = (): void => {
    play({ lesson: { ...draft.peek(), title: lesson.title || untitled }, index: 0 });
    closeSheet();
  };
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
          <Button look="filled" icon={icons.play} label="Play it" disabled={empty} onClick={whenWhole(start)} />
          <Button look="filled" icon={icons.download} label="Save" disabled={empty} onClick={whenWhole(save)} />
          <OpenFileButton onProblem={setProblem} />
          <Button
            look="filled"
            icon={icons.trash}
            label="Start again"
            disabled={empty}
            onClick={() => replaceDraft(emptyLesson)}
          />
        </div>
      </div>
    </>
  );
}
