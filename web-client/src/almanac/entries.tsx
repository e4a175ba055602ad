// The ways into the almanac, from any scene.
import { signal } from "@preact/signals";
import type { JSX } from "preact";

import { session } from "../page";
import { onDemand, useMessage } from "../ui/hooks";
import { icons } from "../ui/icons";
import { openAsStep } from "../ui/open-as-step";
import { closeSheet, openSheet, Sheet, SheetButton } from "../ui/sheet";
import { Button } from "../ui/widgets";
import { home, withGlow } from "./state";

const Tonight = onDemand(async () => (await import("./tonight")).Tonight);
const Events = onDemand(async () => (await import("./events")).Events);
const EclipseSpot = onDemand(async () => (await import("./events")).EclipseSpot);
const ChooseLookout = onDemand(async () => (await import("./lookout")).ChooseLookout);

export interface Spot {
  at: string;
  t: number;
}

declare module "../stream/messages" {
  interface Incoming {
    eclipseSpot: Spot;
  }
}

const tapped = signal<Spot | undefined>(undefined);

function showMySky(): void {
  if (!home.value) {
    openSheet.value = "home";
    return;
  }
  openAsStep(withGlow(home.value.link));
  closeSheet();
}

export function AlmanacTools(): JSX.Element | null {
  if (!home.value && session.scene.value?.name !== "space") return null;
  return (
    <>
      {home.value && <Button look="icon" icon={icons.place} label="My sky now" onClick={showMySky} />}
      <SheetButton sheet="tonight" look="tool" icon={icons.moon} label="Tonight" aria-label="Tonight's sky" />
    </>
  );
}

export function AlmanacTiles(): JSX.Element {
  return (
    <div class={session.steering.value ? "tiles" : "halves"}>
      {session.steering.value && <Button look="filled" icon={icons.place} label="My sky" onClick={showMySky} />}
      <SheetButton sheet="tonight" look="filled" icon={icons.moon} label="What is up" />
      <SheetButton sheet="events" look="filled" icon={icons.calendar} label="Events" />
    </div>
  );
}

export function AlmanacSheets(): JSX.Element {
  useMessage("eclipseSpot", (spot) => {
    tapped.value = spot;
    openSheet.value = "eclipse-spot";
  });
  return (
    <>
      <Sheet name="tonight" title="Tonight">
        <Tonight />
      </Sheet>
      <Sheet name="events" title="Events">
        <Events />
      </Sheet>
      <Sheet name="eclipse-spot" title="The eclipse here">
        {tapped.value && <EclipseSpot {...tapped.value} />}
      </Sheet>
      <Sheet name="home" title="Your home" place="top">
        <ChooseLookout onDone={showMySky} />
      </Sheet>
    </>
  );
}
