// What is written to a socket that is full must still arrive whole, and in order.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { startServer } from "./harness/server.js";
import { until } from "./harness/until.js";
import { Viewer } from "./harness/viewer.js";

test("a viewer who stops reading, and pings meanwhile, loses nothing", async (t) => {
  const server = await startServer();
  t.after(() => server.stop());
  const viewer = await Viewer.connect(server, { view: "earth;t=9233.00000jd;time:pause", features: ["camera", "labels"], width: 480, height: 270 });
  const first = await viewer.next("frame");

  // Acknowledging blindly keeps the stills coming, some 10 MB in all.
  viewer.socket.pause();
  for (let step = 1; step <= 400; step++) {
    viewer.send({ type: "ack", frame: first.number + step });
    viewer.send({ type: "keyframe" });
    if (step % 7 === 0) viewer.socket.ping("still here");
    await sleep(1);
  }
  viewer.send({ type: "ping", id: 1 });
  viewer.socket.resume();
  await until("the pong", () => viewer.latest("pong") ?? viewer.closeCode);

  assert.equal(viewer.closeCode, undefined);
  assert.equal(viewer.frames.length, 401);
  assert.ok(first.payload.length > 15_000 && first.payload.length < 60_000);
  assert.ok(viewer.frames.every(({ payload, note }) => payload.equals(first.payload) && note.equals(first.note)));
  viewer.close();
});
