import "./questions.css";

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { nickname } from "../classroom/tickets";
import { play, stopPlaying } from "../lessons/playing";
import { playing } from "../lessons/state";
import { Confirmation } from "../ui/confirmation";
import { icons } from "../ui/icons";
import { usePrinted } from "../ui/printed";
import { closeSheet } from "../ui/sheet";
import { Snapshot } from "../ui/snapshot";
import { Button } from "../ui/widgets";
import { entriesOf, me, startAgain } from "./attempt";
import { TextField } from "./fields";
import { answerText } from "./question";
import { type Entry, markOf, scoreOf } from "./results";
import { saveResults } from "./save-results";

function Given({ entry, onGo }: { entry: Entry; onGo: () => void }): JSX.Element {
  const given = entry.given[me];
  const mark = markOf(entry, me);
  if (given === undefined) return <Button look="filled" label="Not answered: go there" onClick={onGo} />;
  if (entry.kind === "task") return <Snapshot view={answerText(entry, given)} width={384} />;
  return (
    <p>
      {mark !== undefined && <b class={mark ? "right" : "wrong"}>{mark ? "Right: " : "Wrong: "}</b>}
      <bdi>{answerText(entry, given)}</bdi>
    </p>
  );
}

/** What a pupil who played alone hands in. */
export function Result(): JSX.Element | null {
  const [clearing, setClearing] = useState(false);
  usePrinted();
  const now = playing.value;
  if (!now) return null;
  const { lesson } = now;
  const entries = entriesOf(lesson);
  const { right, outOf } = scoreOf(entries, me);
  const goTo = (index: number): void => {
    play({ ...now, index });
    closeSheet();
  };
  const save = (): void =>
    saveResults(`${lesson.title} ${nickname.peek()}`, { entries, names: { [me]: nickname.peek() } });
  const again = (): void => {
    startAgain(lesson);
    goTo(0);
  };
  return (
    <>
      <p class="score">
        <bdi>{lesson.title}</bdi>
        {outOf > 0 && <strong>{`${right} out of ${outOf}`}</strong>}
      </p>
      <TextField label="Your name" most={32} value={nickname.value} onInput={(name) => (nickname.value = name)} />
      <div class="halves unprinted">
        <Button look="primary" icon={icons.download} label="Save it" onClick={save} />
        <Button look="filled" icon={icons.print} label="Print" onClick={() => print()} />
      </div>
      <ol class="stack roomy given">
        {entries.map((entry, index) => (
          <li key={entry.id}>
            <p class="quiet" dir="auto">{`${index + 1}. ${entry.text}`}</p>
            <Given entry={entry} onGo={() => goTo(Number(entry.id))} />
          </li>
        ))}
      </ol>
      <div class="stack unprinted">
        <div class="halves">
          <Button look="filled" label="Start again" aria-expanded={clearing} onClick={() => setClearing(!clearing)} />
          <Button look="filled" label="Close the lesson" onClick={stopPlaying} />
        </div>
        {clearing && <Confirmation question="Your answers will go." action="Clear them" onConfirm={again} />}
      </div>
    </>
  );
}
