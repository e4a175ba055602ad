import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { session } from "../../../page";
import { icons } from "../../../ui/icons";
import { Button, Choice, CommandButton, Section } from "../../../ui/widgets";
import type { Props } from "../status";
import { AsTimeRuns } from "./as-time-runs";
import { dateWords, timeWords } from "./calendar";
import { rateWords, unitSeconds } from "./clock";
import { DatePicker } from "./picker";
import { useTimeShown, zoneChoice, zoneShown } from "./shown";
import { Stepper } from "./stepper";

const speeds = (["second", "minute", "hour", "day", "month", "year"] as const).map(
  (unit) => [unitSeconds[unit], unit === "second" ? "Real time" : `1 ${unit}`] as const,
);
const steps = ["hour", "day", "month", "year"];

function Reading({ status }: Props): JSX.Element {
  const time = useTimeShown(status);
  return (
    <p class="two-lines reading large">
      <span>{dateWords(time, "long")}</span>
      <small>
        {timeWords(time)}, {zoneShown(status).words} · {rateWords(status.clock)}
      </small>
    </p>
  );
}

function ZoneChoice({ status: { place } }: Props): JSX.Element {
  const [yours, universal] = [["viewer", "Your time"] as const, ["utc", "UTC"] as const];
  const options = place ? [["place", "Local time"] as const, yours, universal] : [yours, universal];
  const value = !place && zoneChoice.value === "place" ? "viewer" : zoneChoice.value;
  // Chosen in space, "your time" is the default again, so that a landing still shows the local time.
  const choose = (zone: typeof value): void => void (zoneChoice.value = !place && zone === "viewer" ? "place" : zone);
  return <Choice label="Time zone" options={options} value={value} onChange={choose} />;
}

function SpeedAndJumps({ status }: Props): JSX.Element {
  const { rate, paused } = status.clock;
  const step = (amount: string): void => session.command("step", `${amount} ${zoneShown(status).name ?? "UTC"}`);
  const runAt = (speed: number): void => {
    session.command("rate", rate < 0 && speed !== 1 ? -speed : speed);
    session.command("pause", false);
  };
  return (
    <>
      <Section title="In each second">
        <div class="thirds">
          <Choice label="Speed" options={speeds} value={paused ? undefined : Math.abs(rate)} onChange={runAt} />
        </div>
        <CommandButton command="reverse" look="filled" icon={icons.undo} label="Backwards" aria-pressed={rate < 0} />
      </Section>
      <Section title="Jump">
        <div class="steppers">
          {steps.map((unit) => (
            <Stepper key={unit} unit={unit} onStep={(sign) => step(sign + unit)} />
          ))}
        </div>
      </Section>
    </>
  );
}

export function TimePanel({ status }: Props): JSX.Element {
  const [picking, setPicking] = useState(false);
  const [more, setMore] = useState(status.clock.every !== undefined);
  return (
    <>
      <div class="stack">
        <Reading status={status} />
        <div class="halves">
          <Button look="filled" label="Pick a date" aria-pressed={picking} onClick={() => setPicking(!picking)} />
          <CommandButton command="now" look="filled" label="Now" />
        </div>
      </div>
      {picking && <DatePicker status={status} />}
      {!picking && <SpeedAndJumps status={status} />}
      <Section title="Time zone">
        <ZoneChoice status={status} />
      </Section>
      <Button look="row" icon={more ? icons.up : icons.down} label="Holding still, and sidereal days" aria-expanded={more} onClick={() => setMore(!more)} />
      {more && <AsTimeRuns status={status} />}
    </>
  );
}
