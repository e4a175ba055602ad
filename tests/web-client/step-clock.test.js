import assert from "node:assert/strict";
import { test } from "node:test";

import { endingOf, spanOf, withEnding, withPause } from "../../web-client/src/lessons/step-clock.ts";

test("a step's ending is set and changed without touching the rest of its link", () => {
  const running = "earth;t=9233.5jd;time:rate=300";
  const stops = withEnding(running, "stop");
  assert.equal(stops, "earth;t=9233.5jd;time:for=100min,rate=300");
  const loops = withEnding(withPause(stops, true), "loop", { amount: 1.5, unit: "h" });
  assert.equal(loops, "earth;t=9233.5jd;time:loop,for=1.5h,pause,rate=300");
  assert.deepEqual([running, stops, loops].map(endingOf), ["never", "stop", "loop"]);
  assert.deepEqual(spanOf(loops), { amount: 1.5, unit: "h" });
  assert.equal(withEnding(withPause(loops, false), "never"), running);
});

test("an end that was given as a date gives way to a length", () => {
  const link = "earth;t=9233.5jd;time:loop,since=9233jd,until=9234jd";
  assert.deepEqual([endingOf(link), spanOf(link)], ["loop", undefined]);
  assert.equal(withEnding(link, "stop"), "earth;t=9233.5jd;time:for=20s");
});
