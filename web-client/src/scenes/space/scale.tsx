import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { session } from "../../page";
import { useBriefly } from "../../ui/hooks";
import { Section } from "../../ui/widgets";
import type { Props } from "./status";

export function RealityScale({ status }: Props): JSX.Element {
  // While the thumb is being moved it must not jump back to the server's older value.
  const [sliding, slide] = useBriefly(1000);
  const [slid, setSlid] = useState(status.scale);
  const scale = sliding ? slid : status.scale;
  const change = (value: number): void => {
    slide();
    setSlid(value);
    session.command("scale", value);
  };
  return (
    <Section title="Reality scale">
      <input
        type="range"
        aria-label="Reality scale"
        aria-valuetext={scale === 0 ? "Diagram" : `${Math.round(scale * 100)}% of the way to true scale`}
        min={0}
        max={1}
        step={0.01}
        value={scale}
        onInput={(event) => change(event.currentTarget.valueAsNumber)}
      />
      <div class="range-ends quiet" aria-hidden="true">
        <span>Diagram</span>
        <span>True scale</span>
      </div>
    </Section>
  );
}
