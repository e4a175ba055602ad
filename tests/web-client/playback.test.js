import assert from "node:assert/strict";
import { test } from "node:test";

import { reserveFor, ticksPerS, Timeline } from "../../web-client/src/stream/timeline.ts";

const agents = {
  iPad: "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/17.4 Safari/605.1.15",
  iPhoneChrome: "Mozilla/5.0 (iPhone; CPU iPhone OS 17_4 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) CriOS/123.0 Mobile/15E148 Safari/604.1",
  chrome: "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/123.0.0.0 Safari/537.36",
};
const webKitNeedsS = 2002 / 24000;

/** When frames arrive, each up to 30 ms late. */
const steady = (fps, seconds, fromS = 0) =>
  Array.from({ length: fps * seconds }, (_, index) => fromS + index / fps + ((index * 7) % 11) * 0.003).sort((a, b) => a - b);

/** A player that moves only with more than `needsS` ahead, and not at all while `busy`. It steps by milliseconds. */
function play(agent, needsS, arrivals, busy = () => false) {
  const timeline = new Timeline(reserveFor(agent));
  const [unshown, delays, stalls] = [[], [], []];
  let [playedS, end, next] = [0, 0, 0];
  for (let nowS = 0; next < arrivals.length; nowS += 0.001) {
    for (; arrivals[next] <= nowS; next++) {
      const { start, duration } = timeline.next(nowS, playedS);
      assert.equal(start, end, "the timestamps have no gap");
      end += duration;
      unshown.push({ startS: start / ticksPerS, arrivedS: nowS });
    }
    if (end / ticksPerS - playedS > needsS && !busy(nowS)) playedS += 0.001;
    else stalls.push(nowS);
    while (unshown[0]?.startS < playedS) delays.push(nowS - unshown.shift().arrivedS);
  }
  return { delays, stalls };
}

test("WebKit never runs short while frames come, at any rate, and starts again at once after a rest", () => {
  for (const agent of [agents.iPad, agents.iPhoneChrome]) {
    for (const fps of [15, 30, 60]) {
      const { delays, stalls } = play(agent, webKitNeedsS, [...steady(fps, 4), ...steady(fps, 4, 6)]);
      assert.deepEqual(stalls.filter((atS) => atS < 3.9 || atS > 6.002), [], `${fps} fps`);
      assert.ok(Math.max(...delays.slice(-3 * fps)) < 0.2);
    }
  }
});

test("a player that fell half a second behind catches up within a second and a half, at its own speed", () => {
  for (const [agent, needsS, mostS] of [[agents.iPad, webKitNeedsS, 0.2], [agents.chrome, 0, 0.05]]) {
    const { delays } = play(agent, needsS, steady(30, 4), (nowS) => nowS > 1 && nowS < 1.5);
    assert.ok(Math.max(...delays) > 0.45);
    assert.ok(Math.max(...delays.slice(90)) < mostS);
  }
});
