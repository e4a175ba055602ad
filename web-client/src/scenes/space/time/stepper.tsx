import type { JSX } from "preact";

import { icons } from "../../../ui/icons";
import { Button } from "../../../ui/widgets";

export function Stepper({ unit, onStep }: { unit: string; onStep: (sign: "-" | "+") => void }): JSX.Element {
  return (
    <div class="stepper">
      <Button look="icon" icon={icons.minus} label={`Back one ${unit}`} onClick={() => onStep("-")} />
      <span aria-hidden="true">{unit}</span>
      <Button look="icon" icon={icons.plus} label={`Forward one ${unit}`} onClick={() => onStep("+")} />
    </div>
  );
}
