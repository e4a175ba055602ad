// The class's projector or dome: a member that shows the picture, and no panels.
import type { JSX } from "preact";

import { Caption } from "../lessons/caption";
import { session } from "../page";
import { useBriefly, useDomEvent } from "../ui/hooks";
import { icons } from "../ui/icons";
import { SheetButton } from "../ui/sheet";
import { Button, Field } from "../ui/widgets";
import type { ClassState, Pupil } from "./messages";
import { asked, classState } from "./state";

/** A dome has no edge for a caption to lie on. */
export function Screen(): JSX.Element {
  const [awake, wake] = useBriefly(2500);
  useDomEvent("pointermove", wake);
  useDomEvent("pointerdown", wake);
  const caption = classState.value?.caption;
  const question = asked.value?.text;
  const isDome = session.status.value?.tiltDeg !== undefined;
  return (
    <>
      <div class={`bar title-bar way-back ${awake ? "awake" : ""}`}>
        <SheetButton sheet="class" icon={icons.people} label="This screen" />
      </div>
      {(caption ?? question) && !isDome && <Caption {...caption} text={[caption?.text, question].filter(Boolean).join(" ")} />}
    </>
  );
}

export function ScreenChoice({ state, pupils }: { state: ClassState; pupils: Pupil[] }): JSX.Element {
  const choose = (screen: string): void => session.send({ type: "rules", screen });
  if (state.screen !== null) return <Button look="filled" label="Stop using the other screen" onClick={() => choose("")} />;
  return (
    <Field label="A projector or dome that has joined">
      {(id) => (
        <select id={id} value="" onChange={({ currentTarget }) => choose(currentTarget.value)}>
          <option value="">None</option>
          {pupils.map((pupil) => (
            <option key={pupil.id} value={pupil.id}>
              {pupil.name}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}
