// The teacher's look at the answers. It may be on the projector too, so names are shown only when asked for.
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { flyTo } from "../lessons/playing";
import { withPicture } from "../lessons/prepare";
import { session } from "../page";
import { KeyFields } from "../questions/fields";
import { Bars } from "../questions/parts";
import { answerText, type Question, withoutKey } from "../questions/question";
import { type Entry, markOf } from "../questions/results";
import { spreadOf } from "../questions/spread";
import { TapPicture } from "../questions/tap-picture";
import { messageOf } from "../ui/api";
import { closeSheet } from "../ui/sheet";
import { Snapshot } from "../ui/snapshot";
import { Button, Switch } from "../ui/widgets";
import { ask, askNew, presentEntry } from "./asking";
import { SaveResults } from "./kept-results";
import { answersIn, changeEntry, entryOf, markbooks } from "./markbook";
import { roomCode, roster } from "./state";
import { RevealButton, tally } from "./teacher-question";

const nameOf = (id: string): string => markbooks.get(roomCode()).names?.[id] ?? "";

function Views({ entry, named }: { entry: Entry; named: boolean }): JSX.Element {
  const pageful = 36;
  const [most, setMost] = useState(pageful);
  const views = Object.entries(entry.given).map(([id, link]) => [id, answerText(entry, link ?? "")] as const);
  const show = (link: string) => (): void => {
    session.send({ type: "recall" });
    flyTo(link);
    closeSheet();
  };
  return (
    <>
      {views.length > 0 && <p class="quiet">Choose one to bring everyone back and show it to all.</p>}
      <ul class="handed-in">
        {views.slice(0, most).map(([id, link], index) => (
          <li key={id}>
            <button
              type="button"
              aria-label={`Show view ${index + 1} to all${named ? `: ${nameOf(id)}` : ""}`}
              onClick={show(link)}
            >
              <Snapshot view={link} width={320} />
              <bdi>{named ? nameOf(id) : index + 1}</bdi>
            </button>
          </li>
        ))}
      </ul>
      {views.length > most && <Button look="filled" label="More views" onClick={() => setMost(most + pageful)} />}
    </>
  );
}

/** Those who have not answered come first. */
function Names({ entry }: { entry: Entry }): JSX.Element {
  const waiting = roster.value?.pupils.filter(({ id }) => entry.given[id] === undefined) ?? [];
  const noteOn = (id: string): string => {
    const answer = entry.given[id];
    if (!entry.revealed || entry.kind === "task" || answer === undefined) return "answered";
    const mark = markOf(entry, id);
    return (mark === undefined ? "" : mark ? "right: " : "wrong: ") + answerText(entry, answer);
  };
  return (
    <ul class="roster" aria-label="Who has answered">
      {waiting.map(({ id, name }) => (
        <li key={id} class="two-lines noticed">
          <bdi>{name}</bdi>
          <small>no answer</small>
        </li>
      ))}
      {Object.keys(entry.given).map((id) => (
        <li key={id} class="two-lines">
          <bdi>{nameOf(id)}</bdi>
          <small>{noteOn(id)}</small>
        </li>
      ))}
    </ul>
  );
}

function RightAnswer({ entry }: { entry: Entry }): JSX.Element {
  const [open, setOpen] = useState(false);
  const keep = ({ answer, tolerance, explanation }: Question): void => {
    changeEntry(roomCode(), entry.id, () => ({ answer, tolerance, explanation }));
    if (entryOf(roomCode(), entry.id)?.revealed && presentEntry.peek()?.id === entry.id) ask(entry.id);
  };
  const change = (question: Question): void =>
    void withPicture(question, entry.picture ?? "").then(keep, (error: unknown) => session.say(messageOf(error)));
  return (
    <details class="fold" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>See or change the right answer</summary>
      <div class="stack">{open && <KeyFields question={entry} link={entry.picture ?? ""} onChange={change} />}</div>
    </details>
  );
}

function EntryAnswers({ entry }: { entry: Entry }): JSX.Element {
  const [named, setNamed] = useState(false);
  const { rows, dots } = spreadOf(entry, answersIn(entry));
  return (
    <>
      <div class="line">
        <p role="status">{tally(entry)}</p>
        <RevealButton entry={entry} />
        {entry.revealed && <Button look="filled" label="Ask it again" onClick={() => askNew(entry)} />}
      </div>
      {entry.kind === "task" && <Views entry={entry} named={named} />}
      {entry.kind === "tap" && <TapPicture question={entry.revealed ? entry : withoutKey(entry)} dots={dots} />}
      <Bars rows={rows} marked={entry.revealed === true} />
      <div class="section">
        <Switch label="Show names on this screen" on={named} onChange={setNamed} />
        {named && <Names entry={entry} />}
        {entry.kind !== "task" && <RightAnswer entry={entry} />}
      </div>
    </>
  );
}

export function AnswersSheet(): JSX.Element {
  const entry = presentEntry.value;
  return (
    <>
      {entry ? <EntryAnswers key={entry.id} entry={entry} /> : <p class="quiet">No question is being asked.</p>}
      <SaveResults code={roomCode()} />
    </>
  );
}
