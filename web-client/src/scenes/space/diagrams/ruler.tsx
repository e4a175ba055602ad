import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";

import { session } from "../../../page";
import { icons } from "../../../ui/icons";
import { Button } from "../../../ui/widgets";
import { Finder } from "../search";
import type { Props, Target } from "../status";

export function Ruler({ status: { target, rulerEnds } }: Props): JSX.Element {
  const [finding, setFinding] = useState(false);
  const holder = useRef<HTMLDivElement>(null);
  const measureTo = (other: string): void => {
    session.command("ruler", other);
    setFinding(false);
    holder.current?.querySelector("button")?.focus();
  };
  const hasName = ({ id }: Target): boolean => !id.includes("@");
  return (
    <div class="stack" ref={holder}>
      <Button look="filled" label={`Measure from ${target.name}`} aria-expanded={finding} onClick={() => setFinding(!finding)} />
      {finding && <Finder label="To a planet, star or place" only={hasName} onChoose={({ id }) => measureTo(id)} />}
      {rulerEnds && (
        <Button
          look="row"
          icon={icons.close}
          label={`Remove the ruler from ${rulerEnds[0].name} to ${rulerEnds[1].name}`}
          onClick={() => measureTo("0")}
        />
      )}
    </div>
  );
}
