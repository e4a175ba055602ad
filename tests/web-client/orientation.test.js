import assert from "node:assert/strict";
import { test } from "node:test";

import { enuFromDevice, enuFromEye, northFromHeading } from "../../web-client/src/scenes/space/sky-view/orientation.ts";
import {
  about,
  axes,
  calibrationFor,
  degreesBetween,
  product,
  toward,
  turned,
} from "../../web-client/src/scenes/space/sky-view/turns.ts";

const [east, north, up, west, down] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
  [-1, 0, 0],
  [0, 0, -1],
];
const device = (alpha, beta, gamma) => enuFromDevice({ alpha, beta, gamma });

function assertHeld(pose, ahead, top) {
  const actual = [...turned(pose, axes.ahead), ...turned(pose, axes.y)];
  assert.ok(
    [...ahead, ...top].every((expected, index) => Math.abs(actual[index] - expected) < 1e-9),
    String(actual),
  );
}

test("a phone held upright looks where its back points", () => {
  assertHeld(enuFromEye(device(0, 0, 0), 0), down, north);
  assertHeld(enuFromEye(device(0, 90, 0), 0), north, up);
  assertHeld(enuFromEye(device(90, 90, 0), 0), west, up);
  assertHeld(enuFromEye(device(0, 120, 0), 0), [0, Math.sqrt(3) / 2, 0.5], [0, -0.5, Math.sqrt(3) / 2]);
});

test("the top of the screen is up in every rotation", () => {
  assertHeld(enuFromEye(device(90, 0, -90), 90), north, up);
  assertHeld(enuFromEye(device(270, 0, 90), 270), north, up);
  assertHeld(enuFromEye(device(180, -90, 0), 180), north, up);
});

test("an iPhone's arbitrary north is turned to its compass heading", () => {
  const trueNorth = (held, heading, earlier) => product(northFromHeading(held, heading, earlier), held);
  assertHeld(trueNorth(device(37, 90, 0), 90), east, up);
  assertHeld(trueNorth(device(37, 0, 0), 270), down, west);
  // Overhead the heading flips end for end, and is not believed.
  const earlier = northFromHeading(device(37, 90, 0), 90);
  assertHeld(trueNorth(device(37, 180, 0), 270, earlier), up, west);
});

test("lining up puts the line of sight on the object and keeps the horizon level", () => {
  const held = device(0, 90, 0);
  const linedUp = product(calibrationFor(held, { azimuthDeg: 90, elevationDeg: 30 }), held);
  assertHeld(linedUp, [Math.sqrt(3) / 2, 0, 0.5], [-0.5, 0, Math.sqrt(3) / 2]);
});

test("smoothing goes the short way past north", () => {
  assert.ok(degreesBetween(toward(about(up, 350), about(up, 10), 0.5), about(up, 0)) < 1e-4);
});
