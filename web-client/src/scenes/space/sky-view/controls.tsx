import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

import { session } from "../../../page";
import type { Quaternion } from "../../../stream/messages";
import { useAutofocus, useMessage } from "../../../ui/hooks";
import { icons } from "../../../ui/icons";
import { stayAwake } from "../../../ui/screen";
import { closeSheet, Sheet, SheetButton } from "../../../ui/sheet";
import { Button, Problem } from "../../../ui/widgets";
import { Finder } from "../search";
import type { Target } from "../status";
import { askForSensors } from "./button";
import { hasPose, isCalibrated, keepCalibration, sendPoses, sensorsAnswer } from "./poses";

declare module "../../../stream/messages" {
  interface Incoming {
    calibration: { q: Quaternion };
  }
}

/** What people can find without help. Not the Sun: nobody should be asked to look at it. */
const landmarks: Target[] = [
  { id: "sun/earth/moon", name: "Moon", kind: "moon" },
  { id: "sun/venus", name: "Venus", kind: "planet" },
  { id: "sun/jupiter", name: "Jupiter", kind: "planet" },
  { id: "hip:32349", name: "Sirius", kind: "star" },
  { id: "hip:11767", name: "Polaris", kind: "star" },
];
const aimingAt = signal<Target | undefined>(undefined);

function enterAt(place: string): void {
  session.command("skyView", place);
  closeSheet();
}

/** To a kilometre: finer would not show in the sky, and it ends up in the link. */
function locate(): Promise<string | undefined> {
  return new Promise((resolve) => {
    navigator.geolocation.getCurrentPosition(
      ({ coords }) => resolve(`${coords.latitude.toFixed(2)},${coords.longitude.toFixed(2)}`),
      () => resolve(undefined),
      { timeout: 15_000, maximumAge: 600_000 },
    );
  });
}

export function SkyViewStart(): JSX.Element {
  const [stage, setStage] = useState<"sensors" | "none" | "locating" | "refused" | "choosing">("sensors");
  useLayoutEffect(() => {
    let wanted = true;
    if (stage === "sensors") void sensorsAnswer().then((answered) => wanted && setStage(answered ? "locating" : "none"));
    if (stage === "locating") void locate().then((place) => wanted && (place ? enterAt(place) : setStage("refused")));
    return () => (wanted = false);
  }, [stage]);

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
      <Finder label="Your town or city" kinds={["city", "place"]} onChoose={({ id }) => enterAt(id)} />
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
  const choose = (target: Target): void => {
    closeSheet();
    aimingAt.value = target;
  };
  return (
    <>
      <p>A phone's compass can be several degrees out. Choose something that you can see in the real sky.</p>
      <Finder label="Another star or planet" kinds={["star", "planet", "moon"]} whenEmpty={landmarks} onChoose={choose} />
      {isCalibrated() && <Button look="filled" icon={icons.undo} label="Forget the last line-up" onClick={() => keepCalibration()} />}
    </>
  );
}

function Aim({ target: { id, name } }: { target: Target }): JSX.Element {
  const finish = (): void => {
    aimingAt.value = undefined;
  };
  useMessage("calibration", ({ q }) => {
    keepCalibration(q);
    finish();
  });
  useMessage("error", finish);
  return (
    <button ref={useAutofocus<HTMLButtonElement>()} type="button" class="aim" onClick={() => session.command("calibrate", id)}>
      <span>{name}: aim the ring at the real one, then tap.</span>
    </button>
  );
}

export function SkyViewOverlay(): JSX.Element {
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
      {aimingAt.value && <Aim target={aimingAt.value} />}
      <Sheet name="line-up" title="Line up with the sky" place="top">
        <Landmarks />
      </Sheet>
    </>
  );
}
