import { signal } from "@preact/signals";

import { session } from "../../../page";
import type { Quaternion } from "../../../stream/messages";
import { stored } from "../../../ui/storage";
import { bestSource, screenAngleDeg } from "./sources";
import { type Bearing, calibrationFor, degreesBetween, noTurn, toward } from "./turns";

const tickMs = 33;
/** Long enough to calm a hand, and too short to feel as lag. */
const smoothingMs = 90;
/** Under a pixel on a phone. A phone at rest then sends nothing, and gets the refined still. */
const deadBandDeg = 0.06;
const sensorsAnswerWithinMs = 4000;

export const hasPose = signal(false);
const source = bestSource();
const calibrations = stored<Record<string, Quaternion | undefined>>("calibrations", {});
const calibrationKey = (): string => `${source.name}@${screenAngleDeg()}`;
let smoothed: Quaternion | undefined;

export const isCalibrated = (): boolean => calibrations.value[calibrationKey()] !== undefined;

/** The phone points at `truth` now. Without it, the calibration is forgotten. */
export function calibrate(truth?: Bearing): void {
  calibrations.value = {
    ...calibrations.value,
    [calibrationKey()]: truth && smoothed && calibrationFor(smoothed, truth),
  };
}

/** A laptop has the events too, but never a reading. */
export function sensorsAnswer(): Promise<boolean> {
  return new Promise((resolve) => {
    const finish = (answered: boolean): void => {
      stop();
      resolve(answered);
    };
    const stop = source.listen(() => finish(true));
    setTimeout(() => finish(false), sensorsAnswerWithinMs);
  });
}

/** Sends smoothed poses until the function that it returns is called. */
export function sendPoses(): () => void {
  let sensed: Quaternion | undefined;
  let sent: { q: Quaternion; calibration: Quaternion } | undefined;
  let lastTickMs = performance.now();
  const tick = (): void => {
    const elapsedMs = performance.now() - lastTickMs;
    lastTickMs += elapsedMs;
    if (!sensed) return;
    hasPose.value = true;
    smoothed = toward(smoothed ?? sensed, sensed, 1 - Math.exp(-elapsedMs / smoothingMs));
    const calibration = calibrations.peek()[calibrationKey()] ?? noTurn;
    if (sent?.calibration === calibration && degreesBetween(sent.q, smoothed) < deadBandDeg) return;
    sent = { q: smoothed, calibration };
    session.input({ type: "pose", ...sent });
  };
  const timer = setInterval(tick, tickMs);
  const stops = [source.listen((pose) => (sensed = pose)), session.on("scene", () => (sent = undefined))];
  return () => {
    clearInterval(timer);
    for (const stop of stops) stop();
    smoothed = undefined;
    hasPose.value = false;
  };
}
