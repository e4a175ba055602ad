import type { JSX } from "preact";

import { session } from "../../page";
import { Field, Section, Switch } from "../../ui/widgets";
import type { Props } from "./status";

export function ProjectionChoice({ status: { projection = "perspective", tiltDeg, chart, landed, skyView } }: Props): JSX.Element | null {
  if (skyView) return null;
  const choices = {
    perspective: "As a camera sees",
    stereographic: landed ? "The whole sky" : "Wide",
    fisheye: "Fisheye",
    dome: "For a dome",
    panorama: "Panorama",
  };
  const choose = (choice: string): void => (choice === "dome" ? session.command("dome", 0) : session.command("projection", choice));
  return (
    <Section title="Projection">
      <select
        aria-label="Projection"
        value={tiltDeg === undefined ? projection : "dome"}
        onChange={({ currentTarget }) => choose(currentTarget.value)}
      >
        {Object.entries(choices).map(([id, words]) => (
          <option key={id} value={id}>
            {words}
          </option>
        ))}
      </select>
      {tiltDeg !== undefined && (
        <Field label={`The dome's tilt: ${tiltDeg}°`}>
          {(id) => (
            <input
              id={id}
              type="range"
              min={0}
              max={90}
              value={tiltDeg}
              onInput={({ currentTarget }) => session.command("dome", currentTarget.valueAsNumber)}
            />
          )}
        </Field>
      )}
      <Switch label="Chart: black on white" on={chart ?? false} onChange={(on) => session.command("chart", on)} />
    </Section>
  );
}
