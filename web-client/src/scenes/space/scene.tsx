import "./space.css";

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";

import { LightPollution } from "../../almanac/light-pollution";
import { session } from "../../page";
import { onDemand, useClientCommand, useDomEvent } from "../../ui/hooks";
import { icons } from "../../ui/icons";
import { Sheet, SheetButton, toggleSheet } from "../../ui/sheet";
import { Button, CommandButton, Icon, Keys } from "../../ui/widgets";
import { defineScene } from "../scene";
import { Breadcrumb, Children } from "./breadcrumb";
import { Crosshair } from "./crosshair";
import { TargetFacts } from "./facts";
import { isDeepSky, kindOf } from "./kinds";
import { RealityScale } from "./scale";
import { Search } from "./search";
import { SkyViewButton } from "./sky-view/button";
import type { Props, SpaceStatus } from "./status";
import { TimeBar } from "./time/bar";

// Search is not on demand: its box must take the focus within the tap, or a phone shows no keyboard.
const TimePanel = onDemand(async () => (await import("./time/panel")).TimePanel);
const DiagramsPanel = onDemand(async () => (await import("./diagrams/panel")).DiagramsPanel);
const LandscapeChoice = onDemand(async () => (await import("./landscape")).LandscapeChoice);
const CultureChoice = onDemand(async () => (await import("./culture")).CultureChoice);
const ProjectionChoice = onDemand(async () => (await import("./projection")).ProjectionChoice);
const PrintChart = onDemand(async () => (await import("./print-chart")).PrintChart);
const SkyViewBar = onDemand(async () => (await import("./sky-view/controls")).SkyViewBar);
const SkyViewOverlay = onDemand(async () => (await import("./sky-view/controls")).SkyViewOverlay);
const SkyViewStart = onDemand(async () => (await import("./sky-view/controls")).SkyViewStart);

const naming = signal(false);
const toggleNaming = (): void => void (naming.value = !naming.value);

function Tools(): JSX.Element {
  return (
    <>
      <SheetButton sheet="search" look="tool" icon={icons.search} label="Search" aria-keyshortcuts="Control+K Meta+K" />
      <Button
        look="icon"
        icon={icons.crosshair}
        label="What is that?"
        aria-pressed={naming.value}
        onClick={toggleNaming}
      />
    </>
  );
}

/** The target, and the obvious things to do with it. */
function TargetBar({ status: { target, landed, ground, belowHorizon, canLand, tracking, following } }: Props): JSX.Element {
  const closeUp = ground !== undefined && !belowHorizon && isDeepSky(target);
  const fromGround = belowHorizon ? "Below the horizon" : "From the ground";
  const words = [ground ? fromGround : kindOf(target.kind).words, tracking && "tracking", following && "following"].filter(Boolean);
  return (
    <div class="bar target-bar">
      <SheetButton sheet="facts" look="caption" label="Facts about">
        <Icon path={icons.info} />
        <span class="two-lines" aria-live="polite">
          <span>{target.name}</span>
          <small>{words.join(" · ")}</small>
        </span>
      </SheetButton>
      <CommandButton command="go" icon={icons.rocket} label="Go" />
      {closeUp && <CommandButton command="closeUp" icon={icons.eye} label="Close up" />}
      {landed && !closeUp && <CommandButton command="takeOff" icon={icons.takeOff} label="Take off" />}
      {canLand && <CommandButton command="land" icon={icons.land} label="Land" />}
    </div>
  );
}

function Dock({ status }: Props): JSX.Element {
  return (
    <>
      {status.skyView ? <SkyViewBar /> : <TargetBar status={status} />}
      <TimeBar status={status} />
    </>
  );
}

function LayerExtras({ status }: Props): JSX.Element {
  return (
    <>
      <SheetButton sheet="diagrams" look="row" icon={icons.orbits} label="Diagrams" aria-keyshortcuts="Shift+D" />
      <LightPollution status={status} />
    </>
  );
}

function LayerChoices({ status }: Props): JSX.Element {
  const keys = session.scene.value?.commands.find(({ id }) => id === "annotations")?.keys ?? [];
  return (
    <>
      <CommandButton command="annotations" look="row">
        <Keys keys={keys} />
      </CommandButton>
      <RealityScale status={status} />
      <CultureChoice status={status} />
      <ProjectionChoice status={status} />
      {status.landed && <LandscapeChoice status={status} />}
    </>
  );
}

const dragWords: Record<SpaceStatus["dragMode"], string> = {
  auto: "Dragging orbits from afar, and looks around near the ground.",
  look: "Dragging looks around.",
  orbit: "Dragging orbits.",
};

/** Shows what the picture cannot: the target in the tab's title, and a change of drag mode. */
function useSigns({ target, dragMode }: SpaceStatus): void {
  useEffect(() => {
    document.title = `${target.name} · Orrery`;
    return () => (document.title = "Orrery");
  }, [target.name]);
  const lastMode = useRef(dragMode);
  useEffect(() => {
    if (dragMode !== lastMode.current && session.steering.peek()) session.say(dragWords[dragMode], 2500);
    lastMode.current = dragMode;
  }, [dragMode]);
}

function Overlay({ status }: Props): JSX.Element | null {
  useSigns(status);
  useClientCommand("search", () => toggleSheet("search"));
  useClientCommand("diagrams", () => toggleSheet("diagrams"));
  useClientCommand("crosshair", toggleNaming);
  useDomEvent("keydown", (event) => {
    if (event.key.toLowerCase() !== "k" || !(event.ctrlKey || event.metaKey) || !session.steering.value) return;
    event.preventDefault();
    toggleSheet("search");
  });
  if (!session.steering.value) return null;
  return (
    <>
      {naming.value && <Crosshair />}
      {status.skyView && <SkyViewOverlay />}
      <Sheet name="search" title="Search" place="top" fleeting>
        <Search status={status} />
      </Sheet>
      <Sheet name="children" title={status.target.name} place="left" fleeting>
        <Children status={status} />
      </Sheet>
      <Sheet name="facts" title={status.target.name} place="left">
        <TargetFacts status={status} />
      </Sheet>
      <Sheet name="time" title="Time">
        <TimePanel status={status} />
      </Sheet>
      <Sheet name="diagrams" title="Diagrams">
        <DiagramsPanel status={status} />
      </Sheet>
      <Sheet name="sky-view" title="Sky view" place="top">
        <SkyViewStart />
      </Sheet>
    </>
  );
}

export const scene = defineScene<SpaceStatus>({
  Title: Breadcrumb,
  Tools,
  Dock,
  Overlay,
  LayerExtras,
  LayerChoices,
  MenuExtras: SkyViewButton,
  ShareExtras: PrintChart,
  usesCorner: ({ views }) => views !== undefined,
  subjectAtAnyTime: ({ target }) => target.name,
  gestureHelp: [
    ["Drag", "Turn the view"],
    ["Pinch or scroll", "Zoom"],
    ["Tap", "Choose a world, star or place"],
    ["Double tap", "Go there"],
    ["Alt + drag", "Swap looking and orbiting"],
    ["Ctrl + K", "Search"],
  ],
});
