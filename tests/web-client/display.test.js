import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as turn } from "node:timers/promises";

import { Display } from "../../web-client/src/stream/display.ts";
import { codecOf, nalUnits } from "../../web-client/src/stream/h264.ts";

globalThis.createImageBitmap = async () => ({ close() {} });

/** A display whose video decoder does only what the test tells it to. */
function rig(t) {
  const state = { painted: [], sent: [], runs: [] };
  const start = (sink) => {
    state.runs.push(sink);
    return { decode() {}, close() {} };
  };
  const display = new Display(
    { name: "webcodecs", start },
    ({ number }) => state.painted.push(number),
    (message) => state.sent.push(message),
  );
  t.after(() => display.close());
  const receive = (number, fields) => {
    const frame = { number, codec: "h264", key: false, payload: new Uint8Array(), ...fields };
    display.receive(frame);
    return frame;
  };
  return { ...state, receive };
}

test("a frame that the decoder held back does not cover the still", async (t) => {
  const { painted, sent, runs, receive } = rig(t);
  const held = receive(1, { key: true });
  receive(2, { codec: "jpeg", still: true });
  await turn();
  runs[0].decoded(held, {});
  runs[0].accepted(held);
  assert.deepEqual(painted, [2]);
  assert.deepEqual(sent, [{ type: "ack", frame: 2 }]);
});

test("frames that cannot be decoded are acknowledged, and one key frame is asked for", (t) => {
  const { sent, receive } = rig(t);
  receive(1);
  receive(2);
  assert.deepEqual(sent, [{ type: "keyframe" }, { type: "ack", frame: 1 }, { type: "ack", frame: 2 }]);
});

test("a decoder that keeps failing gives way to JPEG", (t) => {
  const { sent, runs, receive } = rig(t);
  for (const number of [1, 2, 3]) {
    assert.ok(!sent.some(({ type }) => type === "codecs"));
    receive(number, { key: true });
    runs.at(-1).failed();
  }
  assert.deepEqual(sent.slice(-2), [{ type: "codecs", codecs: ["jpeg"] }, { type: "keyframe" }]);
});

/** Whether it gives up on video in ten seconds of frames that come and show at these times, in ms. */
function givesUp(t, arrivalOf, showingOf) {
  let nowMs = 0;
  t.mock.method(performance, "now", () => nowMs);
  const { sent, runs, receive } = rig(t);
  const unshown = [];
  for (let number = 0; nowMs < 10_000; nowMs++) {
    for (; arrivalOf(number) <= nowMs; number++) unshown.push(receive(number, { key: number === 0 }));
    while (unshown.length > 0 && showingOf(arrivalOf(unshown[0].number)) <= nowMs) runs[0].decoded(unshown.shift());
  }
  t.mock.restoreAll();
  return sent.some(({ type }) => type === "codecs");
}

test("a decoder that stutters or lags gives way to JPEG, but not for one hitch or a link that stutters", (t) => {
  const evenly = (number) => 33 * number;
  const inBursts = (ms) => Math.ceil(ms / 400) * 400;
  assert.equal(givesUp(t, evenly, inBursts), true);
  assert.equal(givesUp(t, evenly, (ms) => 1.5 * ms), true);
  assert.equal(givesUp(t, evenly, (ms) => ms + 150), false);
  assert.equal(givesUp(t, evenly, (ms) => (ms > 3000 && ms < 3900 ? 3900 : ms)), false);
  assert.equal(givesUp(t, (number) => inBursts(evenly(number)), (ms) => ms + 150), false);
});

test("an access unit splits at both kinds of start code, and its SPS names the codec", () => {
  const units = nalUnits(
    Uint8Array.of(0, 0, 0, 1, 0x67, 0x42, 0xc0, 0x1f, 0, 0, 0, 1, 0x68, 1, 0, 0, 1, 0x65, 0, 0, 3, 1),
  );
  assert.deepEqual(
    units.map((unit) => [...unit]),
    [
      [0x67, 0x42, 0xc0, 0x1f],
      [0x68, 1],
      [0x65, 0, 0, 3, 1],
    ],
  );
  assert.equal(codecOf(units[0]), "avc1.42c01f");
});
