import "../style/widgets.css";
import "../style/layout.css";

import { computed, effect, signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";

import { isKiosk } from "../address";
import { AlmanacSheets, AlmanacTools } from "../almanac/entries";
import { isScreen } from "../classroom/state";
import { onTask, playing, wanted } from "../lessons/state";
import { session } from "../page";
import { sceneRows } from "../scenes/registry";
import type { SceneModule } from "../scenes/scene";
import type { SceneStatus } from "../stream/messages";
import { onDemand, reportLoadFailure, useBriefly, useClientCommand, useDomEvent } from "./hooks";
import { icons } from "./icons";
import { closeSheet, openSheet, Sheet, SheetButton, toggleSheet } from "./sheet";
import { Menu } from "./sheets/menu";
import { Button } from "./widgets";

const About = onDemand(async () => (await import("./sheets/about")).About);
const Help = onDemand(async () => (await import("./sheets/help")).Help);
const Layers = onDemand(async () => (await import("./sheets/layers")).Layers);
const Share = onDemand(async () => (await import("./sheets/share")).Share);
const Video = onDemand(async () => (await import("./sheets/video")).Video);
const Join = onDemand(async () => (await import("../classroom/join")).Join);
const JoinOnly = onDemand(async () => (await import("../classroom/join")).JoinOnly);
const StartClass = onDemand(async () => (await import("../classroom/start-class")).StartClass);
const ClassBar = onDemand(async () => (await import("../classroom/in-class")).ClassBar);
const Screen = onDemand(async () => (await import("../classroom/in-class")).Screen);
const ClassCaption = onDemand(async () => (await import("../classroom/in-class")).ClassCaption);
const LessonList = onDemand(async () => (await import("../lessons/list")).LessonList);
const Editor = onDemand(async () => (await import("../lessons/editor")).Editor);
const Contents = onDemand(async () => (await import("../lessons/player")).Contents);
const LessonHome = onDemand(async () => (await import("../lessons/home")).LessonHome);
const LinkSheet = onDemand(async () => (await import("../lessons/link-sheet")).LinkSheet);
const Worksheet = onDemand(async () => (await import("../lessons/worksheet")).Worksheet);
const Result = onDemand(async () => (await import("../questions/result")).Result);
const ClassSheets = onDemand(async () => (await import("../classroom/in-class")).ClassSheets);
const Player = onDemand(async () => (await import("../lessons/player")).Player);

const bareScene: SceneModule = { gestureHelp: [] };
const sceneName = computed(() => session.scene.value?.name);
const loadedScenes = signal<Record<string, SceneModule>>({});
const sceneModule = computed(() => loadedScenes.value[sceneName.value ?? ""] ?? bareScene);
const subjectAtAnyTime = computed(() => session.status.value && sceneModule.value.subjectAtAnyTime?.(session.status.value));
/** The picture has something where the way to join a class would be. */
const usesCorner = computed(() => session.status.value !== undefined && sceneModule.value.usesCorner?.(session.status.value));
const panelsHidden = computed(() => session.status.value?.layers?.panels === false);

effect(() => {
  const row = sceneRows.find(({ name }) => name === sceneName.value);
  row
    ?.load?.()
    .then(({ scene }) => (loadedScenes.value = { ...loadedScenes.value, [row.name]: scene }), reportLoadFailure);
});
effect(() => void (session.gestures = sceneModule.value.gestures ?? {}));
effect(() => void (session.neverTall.value = (playing.value ?? wanted.value?.to) !== undefined || onTask.value));
effect(() => {
  if (panelsHidden.value) closeSheet();
});

type SlotName = "Title" | "Tools" | "Dock" | "Overlay" | "LayerExtras" | "LayerChoices" | "MenuExtras" | "ShareExtras";

function Slot({ name }: { name: SlotName }): JSX.Element | null {
  const Part = sceneModule.value[name];
  const status: SceneStatus | undefined = session.status.value;
  return Part && status ? <Part status={status} /> : null;
}

function HomeButton(): JSX.Element {
  const goHome = (): void => {
    if (session.scene.value?.commands.some(({ id }) => id === "home")) session.command("home");
    else session.open("");
  };
  return <Button look="icon" icon={icons.home} label="Home" onClick={goHome} />;
}

function TopBars(): JSX.Element {
  const steering = session.steering.value;
  const zoom = (factor: number) => () => session.input({ type: "zoom", factor });
  return (
    <>
      <fieldset class="bar title-bar" disabled={!steering}>
        <HomeButton />
        <Slot name="Title" />
      </fieldset>
      <div class="bar tool-bar">
        {steering && <Slot name="Tools" />}
        {steering && !isKiosk && <AlmanacTools />}
        {steering && <SheetButton sheet="layers" look="tool" icon={icons.layers} label="Layers" />}
        {!isKiosk && <SheetButton sheet="share" look="tool" icon={icons.share} label="Share" />}
        {!isKiosk && <SheetButton sheet="menu" look="tool" icon={icons.menu} label="Menu" />}
      </div>
      {steering && (
        <div class="bar zoom-bar">
          <Button look="icon" icon={icons.plus} label="Zoom in" onClick={zoom(1.5)} />
          <Button look="icon" icon={icons.minus} label="Zoom out" onClick={zoom(1 / 1.5)} />
        </div>
      )}
    </>
  );
}

/** With the panels hidden, a finger has no key to bring them back. This shows for a moment at each touch. */
function WayBack(): JSX.Element {
  const [awake, wake] = useBriefly(2500);
  useDomEvent("pointermove", wake);
  useDomEvent("pointerdown", wake);
  return (
    <div class={`bar title-bar way-back ${awake ? "awake" : ""}`}>
      <HomeButton />
      <Button icon={icons.eye} label="Show the panels" onClick={() => session.command("panels", true)} />
    </div>
  );
}

function Notice(): JSX.Element | null {
  const notice = session.notice.value;
  const dismiss = (): void => {
    session.notice.value = undefined;
  };
  useEffect(() => {
    const timer = notice && setTimeout(dismiss, notice.forMs);
    return () => clearTimeout(timer);
  }, [notice]);
  if (!notice) return null;
  return (
    <div class="bar notice">
      <p role="alert">{notice.text}</p>
      <Button look="icon" icon={icons.close} label="Dismiss" onClick={dismiss} />
    </div>
  );
}

function Sheets(): JSX.Element {
  useClientCommand("help", () => toggleSheet("help"));
  return (
    <>
      <Sheet name="menu" title="Menu" fleeting>
        <Menu>
          <Slot name="MenuExtras" />
        </Menu>
      </Sheet>
      <Sheet name="layers" title="Layers">
        <Slot name="LayerExtras" />
        <Layers>
          <Slot name="LayerChoices" />
        </Layers>
      </Sheet>
      <Sheet name="share" title="Share this view" fleeting>
        <Share subject={subjectAtAnyTime.value}>
          <Slot name="ShareExtras" />
        </Share>
      </Sheet>
      <Sheet name="video" title="Save a video">
        <Video />
      </Sheet>
      <Sheet name="help" title="Controls">
        <Help gestures={sceneModule.value.gestureHelp} />
      </Sheet>
      <Sheet name="about" title="About Orrery">
        <About />
      </Sheet>
      <Sheet name="join" title="Join a class" place="top">
        <Join />
      </Sheet>
      <Sheet name="start-class" title="Start a class" place="top">
        <StartClass />
      </Sheet>
      <Sheet name="lessons" title="Lessons">
        <LessonList />
      </Sheet>
      <Sheet name="editor" title="Make a lesson">
        <Editor />
      </Sheet>
      <Sheet name="contents" title={playing.value?.lesson.title ?? ""} fleeting>
        <Contents />
      </Sheet>
      <Sheet name="lesson-home" title="Your home" place="top">
        <LessonHome />
      </Sheet>
      <Sheet name="lesson-link" title="Share the lesson" place="whole">
        <LinkSheet />
      </Sheet>
      <Sheet name="worksheet" title="Print the lesson" place="whole">
        <Worksheet />
      </Sheet>
      <Sheet name="result" title="Your result" place="top">
        <Result />
      </Sheet>
    </>
  );
}

function Panels(): JSX.Element {
  const steering = session.steering.value;
  const seated = session.seat.value !== undefined;
  const hasView = session.status.value !== undefined;
  const shown = hasView && !panelsHidden.value;
  const alone = !isKiosk && !seated && !playing.value && openSheet.value === undefined;
  if (seated && isScreen.value) {
    return (
      <>
        <Screen />
        <ClassSheets />
      </>
    );
  }
  return (
    <>
      {shown && <TopBars />}
      {hasView && !shown && steering && <WayBack />}
      {playing.value ? <Player playing={playing.value} /> : seated && <ClassCaption />}
      <div class="dock">
        {seated && <ClassBar />}
        {shown && (
          <fieldset class="dock-row" disabled={!steering}>
            <Slot name="Dock" />
          </fieldset>
        )}
      </div>
      {shown && alone && !usesCorner.value && (
        <div class="bar join-bar">
          <SheetButton sheet="join" icon={icons.enter} label="Join a class" />
        </div>
      )}
      <Slot name="Overlay" />
      <Sheets />
      <AlmanacSheets />
      {seated && <ClassSheets />}
    </>
  );
}

export function Shell(): JSX.Element {
  return (
    <>
      {session.connection.keyNeeded.value ? <JoinOnly /> : <Panels />}
      <Notice />
    </>
  );
}
