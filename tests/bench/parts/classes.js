// What followers and explorers cost.
import { setTimeout as sleep } from "node:timers/promises";

import { openClass, views } from "../client.js";
import { cpuMs, median, withServer } from "../measure.js";

/** At full quality, so that the frames are the same size however many follow. One follower stops reading. */
function lecture(followers) {
  return withServer(async (server) => {
    const { teacher, pupils } = await openClass(server, { view: views.Earth, quality: "full" }, followers);
    pupils.shift()?.socket.pause();
    await teacher.drag(1);
    const before = { cpuMs: cpuMs(server), frames: teacher.frames.length, at: performance.now() };
    const { fps } = await teacher.drag(5);
    const frames = teacher.frames.length - before.frames;
    const frameMs = (cpuMs(server) - before.cpuMs) / frames;
    await sleep(150);
    const seen = pupils.map((pupil) => pupil.frames.filter(({ at, still }) => at > before.at && !still).length);
    return { frameMs, fps, seenPercent: Math.min(100, (100 * Math.min(...seen)) / frames) };
  });
}

function lectureFigures(followers, { frameMs, fps, seenPercent }) {
  return [
    { name: `Class of ${followers}, one stalled: CPU a frame`, value: frameMs, unit: "ms" },
    { name: "  the teacher's frame rate", value: fps, unit: "fps" },
    { name: "  frames that the worst of the others got", value: seenPercent, unit: "%" },
  ];
}

export const parts = {
  followers: {
    about: "the server's CPU for each frame with 100 followers, against none",
    async measure() {
      const alone = { name: "Class of 0: CPU a frame", value: (await lecture(0)).frameMs, unit: "ms" };
      return [alone, ...lectureFigures(100, await lecture(100))];
    },
    compare: ([none, many]) => [
      { name: "  CPU a frame against none", value: many.value / none.value, unit: "x", most: 1.3 },
    ],
  },

  explorers: {
    about: "30 explorers, of whom five drag",
    measure: () =>
      withServer(async (server) => {
        const { teacher, pupils } = await openClass(server, { view: views.Earth }, 30);
        teacher.send({ type: "rules", mayExplore: true });
        const { explorerLimit } = await teacher.next("roster");
        const explorers = [];
        for (const pupil of pupils.slice(0, explorerLimit)) {
          pupil.send({ type: "explore", on: true });
          await pupil.next("frame");
          explorers.push(pupil);
        }
        const draggers = explorers.slice(0, 5);
        const results = await Promise.all(draggers.map((pupil) => pupil.drag(4, 2)));
        return [
          { name: "Explorers: admitted, of 30", value: explorers.length, unit: "" },
          {
            name: "  the slowest of five who drag",
            value: Math.min(...results.map(({ fps }) => fps)),
            unit: "fps",
            least: 10,
          },
          { name: "  input to frame, median", value: median(results.flatMap(({ delaysMs }) => delaysMs)), unit: "ms" },
        ];
      }),
  },
};
