// Settings of this screen: for a projector, a kiosk or a tablet that would fall asleep.
import { effect, signal } from "@preact/signals";
import type { JSX } from "preact";

import { chosenLanguage } from "../language";
import { nightModeKey, showNightMode } from "../night-mode";
import { session } from "../page";
import { useAnswer } from "./hooks";
import { stored } from "./storage";
import { keepAwake } from "./wake-lock";
import { Field, Switch } from "./widgets";

const projectorTextScale = 1.5;

const largerLabels = stored("larger-labels", false);
const nightMode = stored(nightModeKey, false);
const fullScreen = signal(false);
const visible = signal(!document.hidden);
export const stayAwake = signal(false);

document.addEventListener("fullscreenchange", () => (fullScreen.value = document.fullscreenElement !== null));
document.addEventListener("visibilitychange", () => (visible.value = !document.hidden));

effect(() => {
  session.textScale.value = largerLabels.value ? projectorTextScale : 1;
  document.documentElement.classList.toggle("projector", largerLabels.value);
});

effect(() => showNightMode(nightMode.value));

effect(() => (stayAwake.value && visible.value ? keepAwake(() => (stayAwake.value = false)) : undefined));

export function setFullScreen(on: boolean): void {
  const change = on ? document.documentElement.requestFullscreen() : document.exitFullscreen();
  change.catch(() => session.say("This browser did not allow full screen."));
}

function LanguageChoice(): JSX.Element {
  const languages = useAnswer<{ languages: { tag: string; name: string }[] }>("api/languages").body?.languages ?? [];
  return (
    <Field label="Names in the sky">
      {(id) => (
        <select id={id} onChange={(event) => (chosenLanguage.value = event.currentTarget.value)}>
          <option value="">As the browser</option>
          {languages.map(({ tag, name }) => (
            <option key={tag} value={tag} lang={tag} selected={tag === chosenLanguage.value}>
              {name}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

export function NightModeSwitch(): JSX.Element {
  return <Switch label="Red night mode" on={nightMode.value} onChange={(on) => (nightMode.value = on)} />;
}

export function ScreenSwitches(): JSX.Element {
  return (
    <>
      {document.fullscreenEnabled && <Switch label="Full screen" on={fullScreen.value} onChange={setFullScreen} />}
      <NightModeSwitch />
      <Switch label="Keep the screen awake" on={stayAwake.value} onChange={(on) => (stayAwake.value = on)} />
      <Switch label="Larger labels" on={largerLabels.value} onChange={(on) => (largerLabels.value = on)} />
      <LanguageChoice />
    </>
  );
}
