import "./city.css";

import type { JSX } from "preact";
import { useEffect } from "preact/hooks";

import { session } from "../../page";
import { onDemand, useClientCommand, useMessage } from "../../ui/hooks";
import { icons } from "../../ui/icons";
import { usePageClass } from "../../ui/page-class";
import { openSheet, Sheet, SheetButton, toggleSheet } from "../../ui/sheet";
import { Button, Switch } from "../../ui/widgets";
import { defineScene } from "../scene";
import { Card } from "./card";
import { useCoveredReports } from "./covered";
import { lastCityLink } from "./last-link";
import { FilesButton, OpenFiles } from "./open-files";
import { OpenButton, Opening } from "./opening";
import { type CityStatus, openFilesOf, type Props } from "./status";
import { Tooltip } from "./tooltip";

const Navigator = onDemand(async () => (await import("./navigator/panel")).Navigator);
const CitySearch = onDemand(async () => (await import("./navigator/panel")).CitySearch);
const Timeline = onDemand(async () => (await import("./timeline")).Timeline);

function Dock({ status: { replay } }: Props): JSX.Element | null {
  return replay ? <Timeline replay={replay} /> : null;
}

function Title({ status }: Props): JSX.Element {
  return (
    <>
      <FilesButton status={status} />
      {status.cycle && (
        <Button look="filled" icon={icons.close} label={`Cycle ${status.cycle}`} title="Stop marking it" onClick={() => session.command("cycle", "")} />
      )}
    </>
  );
}

function Tools({ status }: Props): JSX.Element {
  return (
    <>
      {(status.navigator ?? status.city) && (
        <SheetButton sheet="navigator" look="tool" icon={icons.search} label={status.navigator ? "Navigator" : "Search"} />
      )}
      <OpenButton status={status} look="tool" />
    </>
  );
}

function Landscape({ status: { layers } }: Props): JSX.Element {
  const on = layers?.buildings === false && layers.arrows === false;
  return <Switch label="Landscape: districts alone" on={on} onChange={(next) => session.command("landscape", next)} />;
}

function UploadNote({ status }: Props): JSX.Element | null {
  if (openFilesOf(status).every(({ own }) => own) || new URLSearchParams(location.search).has("src")) return null;
  return (
    <p class="quiet">
      The server may forget these files 30 minutes after their last use. For a link that lasts, start Orrery with{" "}
      <code>--city</code> and <code>--navigator</code>.
    </p>
  );
}

function useRememberedLink(): void {
  const remember = (): void => {
    if (session.steering.peek() && session.scene.peek()?.name === "city") lastCityLink.value = session.link;
  };
  useEffect(remember, []);
  useMessage("state", remember);
}

function Overlay({ status }: Props): JSX.Element {
  const { city, navigator } = status;
  useClientCommand("navigator", () => ((navigator ?? city) ? toggleSheet("navigator") : session.say("No city is open.")));
  useRememberedLink();
  useCoveredReports(status);
  usePageClass("city-replay", status.replay !== undefined);
  useEffect(() => {
    if (navigator && !city) openSheet.value = "navigator";
  }, [navigator?.hash, city?.hash]);
  // Whoever is sent a link to a cycle wants its list too, if there is room for it beside the picture.
  useEffect(() => {
    if (status.cycle && session.steering.peek() && innerWidth >= 768) openSheet.value ??= "navigator";
  }, [status.cycle]);
  return (
    <>
      <Tooltip />
      <Card status={status} />
      {navigator && (
        <Sheet name="navigator" title="Navigator" place="left">
          <Navigator key={navigator.hash} status={status} />
        </Sheet>
      )}
      {city && !navigator && (
        <Sheet name="navigator" title="Search" place="left">
          <CitySearch status={status} />
        </Sheet>
      )}
      <OpenFiles status={status} />
      <Opening status={status} />
    </>
  );
}

export const scene = defineScene<CityStatus>({
  Title,
  Tools,
  Dock,
  Overlay,
  LayerExtras: Landscape,
  ShareExtras: UploadNote,
  gestures: { pan: true, hover: true },
  gestureHelp: [
    ["Drag", "Orbit"],
    ["Right-drag, Shift + drag or two fingers", "Pan"],
    ["Pinch or scroll", "Zoom towards the pointer"],
    ["Tap", "Select a building or a district"],
    ["Double tap", "Frame it"],
    ["Drop a file", "Open a city.json or navigator.json"],
  ],
});
