import "./classroom.css";

import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";

import { Caption } from "../lessons/caption";
import { playing } from "../lessons/state";
import { session } from "../page";
import { Sheet } from "../ui/sheet";
import { Invite } from "./invite";
import { NameForm } from "./join";
import { showPointer } from "./pointer";
import { PupilBar, PupilPanel } from "./pupil";
import { classState, leading } from "./seat";
import { TeacherBar, TeacherPanel } from "./teacher";

/** The class's part of the dock. */
export function InClass(): JSX.Element {
  const state = classState.value;
  const caption = !playing.value && state?.caption;
  useLayoutEffect(() => () => showPointer({}), [state?.exploring, state?.controller, state?.teacherPresent]);
  return (
    <>
      {caption && <Caption {...caption} />}
      {leading.value ? state && <TeacherBar state={state} /> : <PupilBar state={state} />}
    </>
  );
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
