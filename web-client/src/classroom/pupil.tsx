import type { JSX } from "preact";

import { session } from "../page";
import { icons } from "../ui/icons";
import { ScreenSwitches } from "../ui/screen";
import { SheetButton } from "../ui/sheet";
import { Button, Icon, Section } from "../ui/widgets";
import { shownCode } from "./code";
import type { ClassState } from "./messages";
import { PointerButton } from "./pointer";
import { lead, walkOut } from "./seat";
import { classState } from "./state";
import { nickname, tickets } from "./tickets";

function situation(state: ClassState | undefined, inControl: boolean): string {
  if (!state) return "Joining the class";
  if (state.exploring) return "Exploring";
  if (inControl) return "You are steering";
  if (!state.teacherPresent) return "Your teacher is away";
  return state.controller === null ? "Following" : `${state.controller} is steering`;
}

export function PupilBar({ state }: { state?: ClassState }): JSX.Element {
  const inControl = session.steering.value && state?.exploring === false && state.controller !== null;
  const explore = (on: boolean) => () => session.send({ type: "explore", on });
  const code = session.seat.value?.room ?? "";
  return (
    <div class="bar class-bar">
      <SheetButton sheet="class" look="caption" label="This class">
        <Icon path={icons.people} />
        <span class={`words ${inControl || state?.teacherPresent === false ? "noticed" : ""}`} aria-live="polite">
          {situation(state, inControl)}
        </span>
      </SheetButton>
      {state && !inControl && (
        <Button
          look="tool"
          icon={icons.hand}
          label="Raise your hand"
          aria-pressed={state.handRaised}
          onClick={() => session.send({ type: "hand", raised: !state.handRaised })}
        />
      )}
      {!state?.teacherPresent && tickets.get(code).token && (
        <Button look="primary" label="Lead it" onClick={() => lead(code)} />
      )}
      {inControl && <PointerButton />}
      {inControl && <Button look="filled" label="Give back" onClick={() => session.send({ type: "control" })} />}
      {state?.exploring && (
        <Button look={state.question ? "filled" : "primary"} label="Back to the class" onClick={explore(false)} />
      )}
      {state?.mayExplore && !state.exploring && !inControl && (
        <Button look="filled" icon={icons.compass} label="Explore on your own" onClick={explore(true)} />
      )}
    </div>
  );
}

export function PupilPanel({ code }: { code: string }): JSX.Element {
  return (
    <>
      <div class="line">
        <span class="two-lines">
          <bdi>{classState.value?.name ?? (nickname.value || "No name yet")}</bdi>
          <small>in class {shownCode(code)}</small>
        </span>
        <SheetButton sheet="name" icon={icons.pencil} label="Change name" />
      </div>
      <Section title="This screen">
        <ScreenSwitches />
      </Section>
      <Button look="danger" label="Leave the class" onClick={walkOut} />
    </>
  );
}
