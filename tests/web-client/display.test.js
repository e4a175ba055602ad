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
