// A clip of the turning Earth: its time, its likeness to snapshots, its memory, and what it costs a live view.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { frameOf, psnrDb, snapshotOf } from "../../e2e/harness/film.js";
import { binary } from "../../e2e/harness/server.js";
import { Client } from "../client.js";
import { elapsedMs, memoryMb, withFolder, withServer } from "../measure.js";

const earth = "sun/earth@15,20,12Mm;t=2025-04-12T12:00:00Z;time:rate=1800";

async function record(file, seconds) {
  const child = spawn(binary, ["clip", earth, "-o", file, "--seconds", String(seconds)], { stdio: "ignore" });
  let peakMb = 0;
  const watch = setInterval(() => {
    try {
      peakMb = memoryMb(child, "VmHWM");
    } catch {
      // It is ending.
    }
  }, 100);
  const ms = await elapsedMs(() => once(child, "exit"));
  clearInterval(watch);
  return { seconds: ms / 1000, peakMb };
}

/** A session is asked where the camera is after so many frames, since that depends on how it rides with the Earth. */
async function linkAt(server, frame) {
  const client = await Client.open(server, { view: `${earth},pause` });
  client.send({ type: "command", seq: 1, id: "time", value: new Date(Date.UTC(2025, 3, 12, 12, frame)).toISOString() });
  client.send({ type: "share" });
  const { fixed } = await client.next("links");
  client.close();
  return fixed;
}

async function liveFps(server) {
  const client = await Client.open(server, { view: earth });
  await sleep(1000);
  const first = client.frames.length;
  await sleep(2000);
  client.close();
  return (client.frames.length - first) / 2;
}

const measure = (folder) => async (server) => {
  const file = join(folder, "earth.mp4");
  const [short, long] = [await record(file, 3), await record(file, 10)];
  const decibels = [];
  for (const frame of [0, 101, 202, 299]) {
    decibels.push(psnrDb(frameOf(file, frame), await snapshotOf(server, { view: await linkAt(server, frame) })));
  }
  const alone = await liveFps(server);
  const framesDone = async (wait) => (await server.json("clip.mp4", { view: earth, seconds: 60, wait })).framesDone;
  const before = await framesDone(1);
  const beside = await liveFps(server);
  const clipFps = ((await framesDone(0)) - before) / 3;
  return [
    { name: "Clip: 10 s of the turning Earth", value: long.seconds, unit: "s", most: 30, aim: 10 },
    { name: "  worst RGB PSNR against snapshots", value: Math.min(...decibels), unit: "dB", least: 40 },
    { name: "  file", value: statSync(file).size / 1e6, unit: "MB" },
    { name: "  peak memory", value: long.peakMb, unit: "MB" },
    { name: "  more than for 3 s", value: long.peakMb - short.peakMb, unit: "MB", most: 10 },
    { name: "  a live view alone", value: alone, unit: "fps" },
    { name: "  the same beside a clip", value: beside, unit: "fps" },
    { name: "  that clip, meanwhile", value: clipFps, unit: "fps" },
  ];
};

export const parts = {
  clips: { about: "making a video", measure: () => withFolder((folder) => withServer(measure(folder))) },
};
