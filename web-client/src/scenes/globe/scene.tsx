import "./globe.css";

import type { JSX } from "preact";

import { session } from "../../page";
import type { SceneStatus } from "../../stream/messages";
import { useTicks } from "../../ui/hooks";
import { icons } from "../../ui/icons";
import { Sheet, SheetButton } from "../../ui/sheet";
import { Button, CommandButton } from "../../ui/widgets";
import { NowButton } from "../now-button";
import { defineScene } from "../scene";
import { civilTime, dateWords, timeWords } from "../space/time/calendar";
import { type Clock, readClock } from "../space/time/clock";
import { Pads, sunIcon } from "./pads";

interface GlobeStatus extends SceneStatus {
  planet: { id: string; name: string };
  /** Degrees a second; east is positive. */
  spin: number;
  paused: boolean;
  clock: Clock;
  /** By the spin or a key, from where it truly is. */
  sunMoved: boolean;
}

interface Props {
  status: GlobeStatus;
}

const planets = ["earth", "mars", "moon"];
const mapIcon = "M2 12a10 6 0 1 0 20 0a10 6 0 1 0-20 0M2 12h20M12 6c-6 2-6 10 0 12M12 6c6 2 6 10 0 12";

function Title({ status }: Props): JSX.Element {
  return <span class="globe-title">{status.planet.name}</span>;
}

function Tools(): JSX.Element {
  return <SheetButton sheet="globe-pads" look="tool" icon={sunIcon} label="Sun and view" />;
}

/** Says when the daylight is not that of this moment. */
function OtherTime({ status: { clock, sunMoved } }: Props): JSX.Element {
  useTicks(sunMoved || clock.paused ? undefined : 1000);
  const time = civilTime(readClock(clock, session.serverUnixS()));
  return (
    <div class="bar other-time">
      <span class="globe-time">{sunMoved ? "Sun moved" : `${dateWords(time)}, ${timeWords(time, "minutes")} UTC`}</span>
      <NowButton />
    </div>
  );
}

function Dock({ status }: Props): JSX.Element {
  const { planet, spin, paused, layers, clock, sunMoved } = status;
  const otherTime = (sunMoved || !clock.live) && <OtherTime status={status} />;
  if (!session.steering.value) return <>{otherTime}</>;
  const speed = spin === 0 ? "No spin" : `${Math.abs(spin)}°/s ${spin > 0 ? "east" : "west"}`;
  return (
    <>
      <div class="bar" role="group" aria-label="Planet">
        {planets.map((id) => (
          <CommandButton key={id} command={id} aria-pressed={id === planet.id} data-planet={id} />
        ))}
      </div>
      <div class="bar">
        <CommandButton command="pause" look="icon" icon={paused ? icons.play : icons.pause} label={paused ? "Run" : "Pause"} />
        <CommandButton command="slower" look="icon" icon={icons.slower} />
        <output class="globe-spin" aria-label="Spin">
          {speed}
        </output>
        <CommandButton command="faster" look="icon" icon={icons.faster} />
        <Button icon={mapIcon} label="Map" aria-pressed={layers?.flat ?? false} onClick={() => session.command("flat")} />
      </div>
      {otherTime}
    </>
  );
}

function Overlay({ status }: Props): JSX.Element | null {
  return session.steering.value ? (
    <Sheet name="globe-pads" title="Sun and view">
      <Pads planet={status.planet.id} flat={status.layers?.flat ?? false} />
    </Sheet>
  ) : null;
}

export const scene = defineScene<GlobeStatus>({
  Title,
  Tools,
  Dock,
  Overlay,
  subjectAtAnyTime: ({ planet }) => planet.name,
  gestureHelp: [
    ["Drag", "Turn the globe"],
    ["Pinch or scroll", "Zoom"],
  ],
});
