import "./classroom.css";

import type { JSX } from "preact";

import { session } from "../page";
import { onDemand } from "../ui/hooks";
import { icons } from "../ui/icons";
import { Sheet } from "../ui/sheet";
import { Button } from "../ui/widgets";
import { Invite } from "./invite";
import { NameForm } from "./join";
import { PupilBar, PupilPanel } from "./pupil";
import { PupilCaption } from "./pupil-question";
import { leading } from "./seat";
import { asked, classState } from "./state";
import { TeacherBar, TeacherPanel } from "./teacher";
import { TeacherCaption } from "./teacher-question";

export { Screen } from "./screen";
export { TeacherCaption };

const AskSheet = onDemand(async () => (await import("./ask-sheet")).AskSheet);
const AnswersSheet = onDemand(async () => (await import("./answers-sheet")).AnswersSheet);

/** The class's caption, for those who have no player for its lesson. */
export function ClassCaption(): JSX.Element | null {
  const state = classState.value;
  if (!state || (!state.caption && !asked.value)) return null;
  const caption = state.caption ?? { text: "" };
  if (!state.teacher) return <PupilCaption {...caption} />;
  const clear = (): void => session.send({ type: "caption", text: "" });
  return (
    <TeacherCaption {...caption}>
      {state.caption && <Button icon={icons.close} label="Close the caption" onClick={clear} />}
    </TeacherCaption>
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
      <Sheet name="ask" title="Ask a question">
        <AskSheet />
      </Sheet>
      <Sheet name="answers" title="Answers">
        <AnswersSheet />
      </Sheet>
      <Sheet name="name" title="What is your name?" place="top">
        <NameForm />
      </Sheet>
    </>
  );
}
