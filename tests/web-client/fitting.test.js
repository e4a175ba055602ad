import assert from "node:assert/strict";
import { test } from "node:test";

import { fittingScale, placementOf, showing, withinBounds } from "../../web-client/src/classroom/fitting.ts";

const picture = { width: 1280, height: 720 };
const phone = { width: 390, height: 844 };
const middle = { x: 0.5, y: 0.5 };

test("a picture fills the screen unless that would cut its subject", () => {
  assert.equal(fittingScale(picture, phone, 0) * picture.height, phone.height);
  const subjectWidth = 640 * fittingScale(picture, phone, 320);
  assert.ok(subjectWidth > 350 && subjectWidth <= phone.width);
  assert.equal(fittingScale(picture, phone, 5000) * picture.width, phone.width);
  assert.equal(fittingScale(picture, picture, 5000), 1);
});

test("panning stops at the picture's edge, and pinching when all of it shows", () => {
  const panned = withinBounds({ scale: 2, middle: { x: -3, y: 9 } }, picture, phone);
  const { left, top, height } = placementOf(panned, picture, phone);
  assert.deepEqual([left, top + height].map(Math.round), [0, phone.height]);
  assert.equal(withinBounds({ scale: 0.01, middle }, picture, phone).scale * picture.width, phone.width);
});

test("the teacher's pointer is brought into sight", () => {
  const { left, width } = placementOf(showing({ x: 0.9, y: 0.5 }, { scale: 1.2, middle }, picture, phone), picture, phone);
  assert.ok(left + 0.9 * width > 0 && left + 0.9 * width < phone.width);
});
