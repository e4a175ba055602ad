import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { session } from "../page";
import { Confirmation } from "../ui/confirmation";
import { icons } from "../ui/icons";
import { ScreenSwitches } from "../ui/screen";
import { SheetButton } from "../ui/sheet";
import { Button, Icon, Section, Switch } from "../ui/widgets";
import { shownCode } from "./code";
import { pupilCount } from "./invite";
import { SaveResults } from "./kept-results";
import type { ClassState } from "./messages";
import { PointerButton } from "./pointer";
import { RosterList, takeBack } from "./roster";
import { ScreenChoice } from "./screen";
import { roster } from "./state";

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
      <SheetButton sheet="ask" look="tool" icon={icons.help} label="Ask" />
      {pupils.some(({ exploring }) => exploring) && <Button look="primary" label="Everyone back" onClick={recall} />}
      {state.controller !== null && <Button look="primary" label="Take back control" onClick={takeBack} />}
    </div>
  );
}

export function TeacherPanel({ state }: { state: ClassState }): JSX.Element {
  const [ending, setEnding] = useState(false);
  const { pupils = [], away = [], explorerLimit = 0 } = roster.value ?? {};
  const explorers = pupils.filter(({ exploring }) => exploring).length;
  // An order that is given without a connection would be lost.
  return (
    <fieldset disabled={session.connection.phase.value !== "live"}>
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
          There is room for {explorerLimit} of this class to explore at once.
          {explorers > 0 && ` Exploring now: ${explorers}.`}
        </p>
      </div>
      <Section title={pupilCount(pupils.length)}>
        {pupils.length === 0 && (
          <SheetButton sheet="invite" look="filled" icon={icons.code} label="Show the invitation" />
        )}
        <RosterList pupils={pupils} away={away} />
      </Section>
      <Section title="Screens">
        <ScreenSwitches />
        <ScreenChoice state={state} pupils={pupils} />
      </Section>
      <div class="section">
        <SaveResults code={state.code} />
        <Button look="danger" label="End the class" aria-expanded={ending} onClick={() => setEnding(!ending)} />
        {ending && (
          <Confirmation
            question="Its code will stop working."
            action="End it"
            onConfirm={() => session.send({ type: "end" })}
          />
        )}
      </div>
    </fieldset>
  );
}
