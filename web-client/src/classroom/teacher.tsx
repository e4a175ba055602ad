import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { session } from "../page";
import { icons } from "../ui/icons";
import { ScreenSwitches } from "../ui/screen";
import { SheetButton } from "../ui/sheet";
import { Button, Icon, Section, Switch } from "../ui/widgets";
import { shownCode } from "./code";
import { pupilCount } from "./invite";
import type { ClassState, Pupil } from "./messages";
import { PointerButton } from "./pointer";
import { roster } from "./seat";

const takeBack = (): void => session.send({ type: "control" });
const recall = (): void => session.send({ type: "recall" });

export function TeacherBar({ state }: { state: ClassState }): JSX.Element {
  const pupils = roster.value?.pupils ?? [];
  const hands = pupils.filter(({ handRaised }) => handRaised).length;
  return (
    <div class="bar class-bar">
      <SheetButton sheet="invite" icon={icons.code} label={shownCode(state.code)} title="Show the invitation" />
      <SheetButton sheet="class" icon={icons.people} label={pupilCount(pupils.length)}>
        <span class="hands" aria-live="polite">
          {hands > 0 && (
            <>
              <Icon path={icons.hand} />
              {hands}
              <span class="unseen"> with a hand up</span>
            </>
          )}
        </span>
      </SheetButton>
      <PointerButton />
      {pupils.some(({ exploring }) => exploring) && <Button look="primary" label="Everyone back" onClick={recall} />}
      {state.controller !== null && <Button look="primary" label="Take back control" onClick={takeBack} />}
    </div>
  );
}

const reveal = (shown: Element | null): void => shown?.scrollIntoView({ block: "nearest" });

interface ConfirmationProps {
  question: string;
  action: string;
  onConfirm: () => void;
}

/** The second step of what cannot be undone. */
function Confirmation({ question, action, onConfirm }: ConfirmationProps): JSX.Element {
  return (
    <div ref={reveal} class="line" role="alert">
      <p>{question}</p>
      <Button look="danger" label={action} onClick={onConfirm} />
    </div>
  );
}

function PupilRow({ pupil }: { pupil: Pupil }): JSX.Element {
  const { id, name, handRaised, exploring, control, visible, slow } = pupil;
  const [removing, setRemoving] = useState(false);
  const notes = [
    control && "steering",
    handRaised && "hand up",
    exploring && "exploring",
    !visible && "looking away",
    slow && "slow link",
  ];
  return (
    <li>
      <div class="line">
        <span class={`two-lines ${handRaised || control ? "noticed" : ""}`}>
          <bdi>{name}</bdi>
          <small>{notes.filter(Boolean).join(" · ") || "following"}</small>
        </span>
        <Button
          look={handRaised || control ? "primary" : "plain"}
          label={control ? "Take back" : "Give control"}
          aria-label={control ? `Take back from ${name}` : `Give control to ${name}`}
          onClick={control ? takeBack : () => session.send({ type: "control", to: id })}
        />
        <Button
          look="icon"
          icon={icons.trash}
          label={`Remove ${name}`}
          aria-expanded={removing}
          onClick={() => setRemoving(!removing)}
        />
      </div>
      {removing && (
        <Confirmation
          question="Out of this class?"
          action="Remove"
          onConfirm={() => session.send({ type: "remove", id })}
        />
      )}
    </li>
  );
}

export function TeacherPanel({ state }: { state: ClassState }): JSX.Element {
  const [ending, setEnding] = useState(false);
  const { pupils = [], explorerLimit = 0 } = roster.value ?? {};
  const explorers = pupils.filter(({ exploring }) => exploring).length;
  const handsFirst = [...pupils].sort((a, b) => Number(b.handRaised || b.control) - Number(a.handRaised || a.control));
  return (
    <>
      <div class="section">
        <Switch
          label="Lock the room"
          on={state.locked}
          onChange={(locked) => session.send({ type: "rules", locked })}
        />
        <Switch
          label="Let pupils explore"
          on={state.mayExplore}
          onChange={(mayExplore) => session.send({ type: "rules", mayExplore })}
        />
        <p class="quiet">
          This server has room for {explorerLimit} to explore at once.{explorers > 0 && ` Exploring now: ${explorers}.`}
        </p>
      </div>
      <Section title={pupilCount(pupils.length)}>
        {pupils.length === 0 && (
          <SheetButton sheet="invite" look="filled" icon={icons.code} label="Show the invitation" />
        )}
        <ul class="roster">
          {handsFirst.map((pupil) => (
            <PupilRow key={pupil.id} pupil={pupil} />
          ))}
        </ul>
      </Section>
      <Section title="This screen">
        <ScreenSwitches />
      </Section>
      <div class="section">
        <Button look="danger" label="End the class" aria-expanded={ending} onClick={() => setEnding(!ending)} />
        {ending && (
          <Confirmation
            question="Its code will stop working."
            action="End it"
            onConfirm={() => session.send({ type: "end" })}
          />
        )}
      </div>
    </>
  );
}
