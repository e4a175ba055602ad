import "./globe.css";

import type { JSX } from "preact";

import { session } from "../../page";
import type { SceneStatus } from "../../stream/messages";
import { icons } from "../../ui/icons";
import { Sheet, SheetButton } from "../../ui/sheet";
import { Button, CommandButton } from "../../ui/widgets";
import { defineScene } from "../scene";
import { Pads, sunIcon } from "./pads";

interface GlobeStatus extends SceneStatus {
  planet: { id: string; name: string };
  /** Degrees a second; east is positive. */
  spin: number;
  paused: boolean;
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

function Dock({ status: { planet, spin, paused, layers } }: Props): JSX.Element | null {
  if (!session.steering.value) return null;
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
  gestureHelp: [
    ["Drag", "Turn the globe"],
    ["Pinch or scroll", "Zoom"],
  ],
});
