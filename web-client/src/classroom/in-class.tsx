import "./classroom.css";

import type { JSX } from "preact";

import { Caption } from "../lessons/caption";
import { session } from "../page";
import { icons } from "../ui/icons";
import { Sheet } from "../ui/sheet";
import { Button } from "../ui/widgets";
import { Invite } from "./invite";
import { NameForm } from "./join";
import { PupilBar, PupilPanel } from "./pupil";
import { classState, leading } from "./seat";
import { TeacherBar, TeacherPanel } from "./teacher";

/** The class's caption, for those who have no player for its lesson. */
export function ClassCaption(): JSX.Element | null {
  const state = classState.value;
  if (!state?.caption) return null;
  const clear = (): void => session.send({ type: "caption", text: "" });
  return (
    <Caption {...state.caption}>
      {state.teacher && <Button icon={icons.close} label="Close the caption" onClick={clear} />}
    </Caption>
  );
}

export function ClassBar(): JSX.Element | null {
  const state = classState.value;
  if (!leading.value) return <PupilBar state={state} />;
  return state ? <TeacherBar state={state} /> : null;
}

export function ClassSheets(): JSX.Element {
  const state = classState.value;
  const code = session.seat.value?.room ?? "";
  return (
    <>
      <Sheet name="class" title="This class">
        {state?.teacher ? <TeacherPanel state={state} /> : <PupilPanel code={code} />}
      </Sheet>
      <Sheet name="invite" title="Join the class" place="whole">
        <Invite code={code} />
      </Sheet>
      <Sheet name="name" title="What is your name?" place="top">
        <NameForm />
      </Sheet>
    </>
  );
}
