import assert from "node:assert/strict";
import { test } from "node:test";

import { Gestures, wheelFactor } from "../../web-client/src/input/gestures.ts";

/** The inputs that steps of `[method, finger, x, timeMs]` give. */
function inputsOf(steps, { pan = false, ...contact } = {}) {
  const inputs = [];
  const gestures = new Gestures((input) => inputs.push(input), () => pan);
  for (const [method, id, x, timeMs = 0] of steps) gestures[method]({ id, x, y: 100, timeMs, ...contact });
  return inputs;
}

test("a press that moves 5 px is a click, and one that moves more is a drag that loses nothing", () => {
  assert.deepEqual(inputsOf([["press", 1, 10], ["move", 1, 15], ["lift", 1, 15]]), [{ type: "click", x: 10, y: 100, count: 1 }]);
  assert.deepEqual(inputsOf([["press", 1, 10], ["move", 1, 13], ["move", 1, 16], ["lift", 1, 16]]), [
    { type: "drag", dx: 6, dy: 0, x: 16, y: 100 },
  ]);
});

test("only two clicks close in time and place are a double click", () => {
  const counts = (x, timeMs) =>
    inputsOf([["press", 1, 10], ["lift", 1, 10], ["press", 2, x, timeMs], ["lift", 2, x, timeMs]]).map(({ count }) => count);
  assert.deepEqual([counts(20, 200), counts(20, 900), counts(90, 200)], [[1, 2], [1, 1], [1, 1]]);
});

test("a pinch zooms the same whichever finger moves first, and the finger that stays drags on without a jump", () => {
  const spread = [["move", 1, 50], ["move", 2, 250]];
  for (const moves of [spread, [...spread].reverse()]) {
    const inputs = inputsOf([["press", 1, 100], ["press", 2, 200], ...moves, ["lift", 1, 50], ["move", 2, 300], ["lift", 2, 300]]);
    assert.deepEqual(inputs.map(({ type }) => type), ["zoom", "zoom", "drag"]);
    assert.ok(Math.abs(inputs[0].factor * inputs[1].factor - 2) < 1e-12);
    assert.equal(inputs[2].dx, 50);
  }
});

test("a secondary drag pans only in a scene that can", () => {
  const mode = (pan) => inputsOf([["press", 1, 10], ["move", 1, 30]], { pan, secondary: true })[0].mode;
  assert.deepEqual([mode(true), mode(false)], ["pan", undefined]);
});

test("a notch of the wheel zooms alike in pixels and in lines, and a fling is bounded", () => {
  assert.equal(wheelFactor({ deltaY: -100, deltaMode: 0 }), 1.2);
  assert.ok(Math.abs(wheelFactor({ deltaY: -3, deltaMode: 1 }) - 1.2) < 0.01);
  assert.ok(wheelFactor({ deltaY: -1e6, deltaMode: 0 }) < 2.1);
});
