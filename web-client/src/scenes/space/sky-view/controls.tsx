import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

import { home } from "../../../almanac/state";
import { session } from "../../../page";
import { useAutofocus, useMessage } from "../../../ui/hooks";
import { icons } from "../../../ui/icons";
import { locate } from "../../../ui/locate";
import { usePageClass } from "../../../ui/page-class";
import { stayAwake } from "../../../ui/screen";
import { closeSheet, Sheet, SheetButton } from "../../../ui/sheet";
import { Button, Problem } from "../../../ui/widgets";
import { Finder } from "../search";
import { askForSensors } from "./button";
import { calibrate, hasPose, isCalibrated, sendPoses, sensorsAnswer } from "./poses";
import type { Bearing } from "./turns";

type Landmark = Bearing & { name: string };

declare module "../../../stream/messages" {
  interface Incoming {
    bearings: { objects: Landmark[] };
  }
}

/** Near the zenith, a small error of aim is a large one of azimuth. */
const highestLandmarkDeg = 75;
/** Nobody should be asked to look at the Sun. */
const isUsable = ({ name, elevationDeg }: Landmark): boolean => name !== "Sun" && elevationDeg < highestLandmarkDeg;
const aimingAt = signal<string | undefined>(undefined);

/** The real sky is that of now, and the difference from any other time would be kept as the compass's error. */
function askForBearings(): void {
  session.command("now");
  session.command("bearings");
}

function enterAt(place: string): void {
  session.command("skyView", place);
  closeSheet();
}

export function SkyViewStart(): JSX.Element {
  const [stage, setStage] = useState<"sensors" | "none" | "locating" | "refused" | "choosing">("sensors");
  useLayoutEffect(() => {
    let wanted = true;
    if (stage === "sensors")
      void sensorsAnswer().then((answered) => wanted && setStage(answered ? "locating" : "none"));
    if (stage === "locating") void locate().then((place) => wanted && (place ? enterAt(place) : setStage("refused")));
    return () => (wanted = false);
  }, [stage]);

  const own = home.value;
  if (stage === "sensors") return <p role="status">Waking the compass…</p>;
  if (stage === "none") return <Problem text="This device gives no compass reading. Try a phone or a tablet." />;
  if (stage === "locating") {
    return (
      <>
        <p role="status">Finding where you are…</p>
        <Button look="filled" icon={icons.place} label="Choose a place instead" onClick={() => setStage("choosing")} />
      </>
    );
  }
  return (
    <>
      {stage === "refused" && <p>Your position is not available. A town nearby will do.</p>}
      <Finder label="Your town or city" kind="place" whenEmpty={own ? [{ id: own.at, name: own.name, kind: "place", detail: "Home" }] : []} onChoose={({ id }) => enterAt(id)} />
    </>
  );
}

export function SkyViewBar(): JSX.Element {
  if (aimingAt.value) {
    return (
      <div class="bar sky-bar aiming">
        <p>Lining up</p>
        <Button look="filled" label="Cancel" onClick={() => (aimingAt.value = undefined)} />
      </div>
    );
  }
  return (
    <div class="bar sky-bar">
      <p>Sky view</p>
      {hasPose.value ? (
        <SheetButton sheet="line-up" icon={icons.compass} label="Line up" />
      ) : (
        <Button icon={icons.compass} label="Use the compass" onClick={() => void askForSensors()} />
      )}
      <Button look="filled" label="Leave" onClick={() => session.command("skyView", false)} />
    </div>
  );
}

function Landmarks(): JSX.Element {
  const [landmarks, setLandmarks] = useState<Landmark[]>([]);
  useMessage("bearings", ({ objects }) => setLandmarks(objects.filter(isUsable)));
  useLayoutEffect(askForBearings, []);
  const choose = (name: string) => (): void => {
    closeSheet();
    aimingAt.value = name;
  };
  return (
    <>
      <p>A phone's compass can be several degrees out. Choose something that you can see in the real sky.</p>
      <div class="halves">
        {landmarks.map(({ name }) => (
          <Button key={name} look="filled" label={name} onClick={choose(name)} />
        ))}
      </div>
      {isCalibrated() && <Button icon={icons.undo} label="Forget the last line-up" onClick={() => calibrate()} />}
    </>
  );
}

function Aim({ name }: { name: string }): JSX.Element {
  // Asked again at the tap, because the sky has turned since the list was made.
  useMessage("bearings", ({ objects }) => {
    const truth = objects.find((object) => object.name === name);
    if (truth) calibrate(truth);
    else session.say(`${name} has set. Choose something else.`);
    aimingAt.value = undefined;
  });
  return (
    <button
      ref={useAutofocus<HTMLButtonElement>()}
      type="button"
      class="aim"
      onClick={askForBearings}
    >
      <span>{name}: aim the ring at the real one, then tap.</span>
    </button>
  );
}

export function SkyViewOverlay(): JSX.Element {
  usePageClass("sky-view");
  useLayoutEffect(() => {
    const stop = sendPoses();
    const wasAwake = stayAwake.peek();
    stayAwake.value = true;
    return () => {
      stop();
      stayAwake.value = wasAwake;
      aimingAt.value = undefined;
    };
  }, []);
  return (
    <>
      {aimingAt.value && <Aim name={aimingAt.value} />}
      <Sheet name="line-up" title="Line up with the sky">
        <Landmarks />
      </Sheet>
    </>
  );
}
