// Settings of this screen: for a projector, a kiosk or a tablet that would fall asleep.
import { effect, signal } from "@preact/signals";
import type { JSX } from "preact";

import { session } from "../page";
import { stored } from "./storage";
import { Switch } from "./widgets";

const projectorTextScale = 1.5;

const largerLabels = stored("larger-labels", false);
const fullScreen = signal(false);
const visible = signal(!document.hidden);
export const stayAwake = signal(false);

document.addEventListener("fullscreenchange", () => (fullScreen.value = document.fullscreenElement !== null));
document.addEventListener("visibilitychange", () => (visible.value = !document.hidden));

effect(() => {
  session.textScale.value = largerLabels.value ? projectorTextScale : 1;
  document.documentElement.classList.toggle("projector", largerLabels.value);
});

// The browser drops the lock whenever the tab is hidden, and refuses it on a low battery.
effect(() => {
  if (!stayAwake.value || !visible.value || !("wakeLock" in navigator)) return undefined;
  const lock = navigator.wakeLock.request("screen").catch(() => void (stayAwake.value = false));
  return () => void lock.then((held) => held?.release());
});

export function setFullScreen(on: boolean): void {
  const change = on ? document.documentElement.requestFullscreen() : document.exitFullscreen();
  change.catch(() => session.say("This browser did not allow full screen."));
}

export function ScreenSwitches(): JSX.Element {
  return (
    <>
      {document.fullscreenEnabled && <Switch label="Full screen" on={fullScreen.value} onChange={setFullScreen} />}
      {"wakeLock" in navigator && (
        <Switch label="Keep the screen awake" on={stayAwake.value} onChange={(on) => (stayAwake.value = on)} />
      )}
      <Switch label="Larger labels" on={largerLabels.value} onChange={(on) => (largerLabels.value = on)} />
    </>
  );
}
