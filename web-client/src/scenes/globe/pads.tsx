import type { JSX } from "preact";

import { icons } from "../../ui/icons";
import { CommandButton, Section } from "../../ui/widgets";

export const sunIcon =
  "M8 12a4 4 0 1 0 8 0a4 4 0 1 0-8 0M12 2.5v2M12 19.5v2M2.5 12h2M19.5 12h2" +
  "M5.3 5.3l1.4 1.4M17.3 17.3l1.4 1.4M5.3 18.7l1.4-1.4M17.3 6.7l1.4-1.4";
const rollLeftIcon = "M4.5 4.5v5h5M4.5 9.5A8 8 0 1 1 4.6 15";
const rollRightIcon = "M19.5 4.5v5h-5M19.5 9.5A8 8 0 1 0 19.4 15";

/** The keys, for fingers. A flat map keeps north up, so it cannot be tipped or rolled. */
export function Pads({ planet, flat }: { planet: string; flat: boolean }): JSX.Element {
  return (
    <>
      <Section title="Day and night">
        <div class="globe-pad">
          <CommandButton command="earlier" look="filled" label="Earlier" />
          <CommandButton command="now" look="filled" label="Now" />
          <CommandButton command="later" look="filled" label="Later" />
        </div>
        <div class="halves">
          <CommandButton command="winter" look="filled" label="Sun south" />
          <CommandButton command="summer" look="filled" label="Sun north" />
        </div>
        {planet === "moon" && <p class="quiet">The Moon stands almost upright, so it has hardly any seasons.</p>}
      </Section>
      <Section title="View">
        <div class="globe-pad">
          <CommandButton command="rollLeft" look="icon" icon={rollLeftIcon} disabled={flat} />
          <CommandButton command="up" look="icon" icon={icons.up} disabled={flat} />
          <CommandButton command="rollRight" look="icon" icon={rollRightIcon} disabled={flat} />
          <CommandButton command="left" look="icon" icon={icons.left} />
          <CommandButton command="down" look="icon" icon={icons.down} disabled={flat} />
          <CommandButton command="right" look="icon" icon={icons.right} />
        </div>
        <div class="halves">
          <CommandButton command="poles" look="filled" label="Poles" />
          <CommandButton command="reset" look="filled" label="Equator" />
        </div>
      </Section>
    </>
  );
}
