// Near the ground: dragging, stills, a descent over a very large pyramid, and a crowd in different places.
import { copyFile, link, mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { Client, views } from "../client.js";
import { elapsedMs, memoryMb, withFolder, withNoShaderCompiled, withServer } from "../measure.js";

const morning = "t=2025-09-10T08:30:00Z;time:pause";
const nearViews = {
  "400 km over the Alps": `earth@46.2,8.5,400km;${morning}`,
  "10 km over the Alps": `earth@45.6,7.6,10km;look=15,-20;${morning}`,
  "on the Moon": "moon@0.674,23.473;look=0,-5;t=1969-07-21T03:00:00Z;time:pause",
  "on Mars": "mars@-4.59,137.44;look=150,-5;t=2025-06-10T18:00:00Z;time:pause",
};

async function untilStill(client) {
  while (!(client.frames.at(-1).still && client.frames.at(-1).seq === client.seq)) await client.next("frame");
}

/** 65,536 by 32,768 pixels. Each tile has a file of its own, though all have the same picture. */
async function writeLargePyramid(folder) {
  const sample = new URL("../../../data/terrain/moon/colour/3-8-3.jpg", import.meta.url);
  for (let zoom = 0; zoom <= 6; zoom++) {
    for (let x = 0; x < 2 << zoom; x++) {
      const column = join(folder, "large", `${zoom}`, `${x}`);
      await mkdir(column, { recursive: true });
      await copyFile(sample, join(column, "0.jpg"));
      for (let y = 1; y < 1 << zoom; y++) await link(join(column, "0.jpg"), join(column, `${y}.jpg`));
    }
  }
  const colour = { url: "large/{z}/{x}/{y}.jpg", tileSize: 512, maxZoom: 6 };
  await writeFile(join(folder, "earth.json"), JSON.stringify({ tiles: { colour } }));
}

/** From 8,000 km to about 2 m in six seconds, while someone else drags the Moon. */
async function descent(server) {
  const other = await Client.open(server, { view: views.Moon });
  await other.drag(1);
  const diver = await Client.open(server, { view: `earth@46,7.9,8Mm;${morning}` });
  const dragging = other.drag(7, 1);
  await sleep(1000);
  for (let step = 0; step < 180; step++) {
    diver.send({ type: "zoom", seq: ++diver.seq, factor: 1.088 });
    await sleep(33);
  }
  const { longestGapMs } = await dragging;
  await untilStill(diver);
  return { longestGapMs, peakMb: memoryMb(server, "VmHWM") };
}

export const parts = {
  terrain: {
    about: "dragging near the ground, and the still that follows",
    measure: () =>
      withServer(async (server) => {
        const figures = [];
        for (const [name, view] of Object.entries(nearViews)) {
          let client;
          const openMs = await elapsedMs(async () => untilStill((client = await Client.open(server, { view }))));
          const { fps, leastWidth } = await client.drag(2, 1, 60);
          const stillMs = await elapsedMs(() => untilStill(client));
          client.close();
          figures.push(
            { name: `Dragging ${name}, auto`, value: fps, unit: "fps", least: 29, aim: 60 },
            { name: "  its least width", value: leastWidth, unit: "px", least: 640 },
            { name: "  the still that follows", value: stillMs, unit: "ms", most: 1000 },
            { name: "  the first still, with nothing loaded", value: openMs, unit: "ms" },
          );
        }
        return figures;
      }),
  },

  descent: {
    about: "from orbit to the ground over a 2-gigapixel pyramid, on a server that has never compiled a shader",
    measure: () =>
      withFolder(async (folder) => {
        await writeLargePyramid(folder);
        const shipped = await withNoShaderCompiled(descent);
        const large = await withNoShaderCompiled(descent, ["--data", folder]);
        return [
          { name: "A descent over 2 gigapixels: another viewer's longest gap", value: large.longestGapMs, unit: "ms", most: 100 },
          { name: "  over the shipped data", value: shipped.longestGapMs, unit: "ms", most: 100 },
          { name: "  peak memory, against the shipped data's", value: large.peakMb / shipped.peakMb, unit: "x", most: 1.1 },
          { name: "  peak memory", value: large.peakMb, unit: "MB", most: 900 },
        ];
      }),
  },

  scattered: {
    about: "thirty viewers near the ground, each somewhere else",
    measure: () =>
      withServer(async (server) => {
        const clients = [];
        for (let index = 0; index < 30; index++) {
          const place = `${["earth", "moon", "mars"][index % 3]}@${((index * 37) % 120) - 60},${index * 12 - 175}`;
          clients.push(await Client.open(server, { view: `${place},${10 ** (1 + (index % 5))}m;look=0,-25;${morning}` }));
        }
        const drags = await Promise.all(clients.map((client) => client.drag(5, 3, 20)));
        return [
          { name: "Thirty viewers at thirty places: peak memory", value: memoryMb(server, "VmHWM"), unit: "MB", most: 900 },
          { name: "  the slowest, with all dragging", value: Math.min(...drags.map(({ fps }) => fps)), unit: "fps" },
        ];
      }),
  },
};
