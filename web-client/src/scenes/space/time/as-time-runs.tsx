import type { JSX } from "preact";

import { session } from "../../../page";
import { Choice, Section } from "../../../ui/widgets";
import type { Props } from "../status";
import { secondsPerDay } from "./calendar";
import { Stepper } from "./stepper";

const holds = [
  ["0", "As usual"],
  ["horizon", "Horizon"],
  ["stars", "Stars"],
  ["ecliptic", "Ecliptic"],
  ["sun", "Sun"],
  ["target", "Target"],
] as const;
const jumps = [
  ["0", "Smoothly"],
  ["1d", "Solar days"],
  ["sidereal", "Sidereal days"],
] as const;
const jumpOfSeconds: Record<number, string> = { 0: "0", 86400: "1d", 86164: "sidereal" };

export function AsTimeRuns({ status: { clock, diagrams } }: Props): JSX.Element {
  const runIn = (every: string): void => {
    session.command("every", every);
    // In jumps a slow clock would seem to have stopped, and without them a fast one flickers.
    if (every === "0") session.command("realTime");
    else if (clock.paused || Math.abs(clock.rate) < secondsPerDay) session.command("rate", 10 * secondsPerDay);
  };
  return (
    <>
      <Section title="Hold still as time runs">
        <Choice label="Hold still" options={holds} value={diagrams?.hold ?? "0"} onChange={(hold) => session.command("hold", hold)} />
      </Section>
      <Section title="Day by day">
        <Choice label="Run" options={jumps} value={jumpOfSeconds[Math.round(clock.every ?? 0)]} onChange={runIn} />
        {["solar", "sidereal"].map((kind) => (
          <Stepper key={kind} unit={`${kind} day`} onStep={(sign) => session.command("step", `${sign}${kind}-day`)} />
        ))}
      </Section>
    </>
  );
}
