// What still pictures and idle sessions cost.
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { Client, views } from "../client.js";
import { cpuMs, elapsedMs, median, memoryMb, run, withFolder, withServer } from "../measure.js";

/** Of nine longitudes, so that no cache helps. */
async function medianMs(drawEarthAt) {
  const times = [];
  for (let longitude = 20; longitude < 21; longitude += 0.12) times.push(await elapsedMs(() => drawEarthAt(longitude)));
  return median(times);
}

async function snapshot(server, view) {
  const response = await fetch(`${server.url}snapshot.jpg?view=${encodeURIComponent(view)}`);
  if (!response.ok) throw new Error(await response.text());
  await response.arrayBuffer();
}

const xplanetArguments = "-num_times 1 -body earth -latitude 15 -radius 44 -geometry 1280x720 -date 20250412.145742";

export const parts = {
  snapshot: {
    about: "/snapshot.jpg of the Earth, beside xplanet",
    async measure({ peers }) {
      const value = await withServer((server) =>
        medianMs((east) => snapshot(server, views.Earth.replace(",20,", `,${east},`))),
      );
      const ours = { name: "Snapshot: Earth, not cached", value, unit: "ms" };
      if (!peers) return [ours];
      const theirs = await withFolder((folder) =>
        medianMs((east) =>
          run("xplanet", [...xplanetArguments.split(" "), "-longitude", east, "-output", join(folder, "earth.jpg")]),
        ),
      );
      return [ours, { name: "  a run of xplanet", value: theirs, unit: "ms" }];
    },
    compare: ([ours, peer]) =>
      peer ? [{ name: "  Orrery against xplanet", value: peer.value / ours.value, unit: "x", least: 3, aim: 10 }] : [],
  },

  idle: {
    about: "a paused view, and the Earth at real time",
    measure: () =>
      withServer(async (server) => {
        // Long enough for the Earth to turn by half a pixel and be drawn again.
        const watchedMs = 25_000;
        const paused = await Client.open(server, { view: `${views.Earth};time:pause` });
        await Client.open(server, { view: views.Earth });
        const before = cpuMs(server);
        await sleep(watchedMs);
        return [
          { name: "Idle: frames of a paused view", value: paused.frames.length - 1, unit: "", most: 0 },
          {
            name: "Idle: Earth at real time",
            value: (100 * (cpuMs(server) - before)) / watchedMs,
            unit: "% of a core",
            most: 1,
          },
        ];
      }),
  },

  memory: {
    about: "resident memory after a tour of the planets, and for each idle session",
    measure: () =>
      withServer(async (server) => {
        const sessions = 60;
        for (const view of "sun mercury venus mars jupiter saturn uranus neptune pluto milkyway".split(" ")) {
          await snapshot(server, view);
        }
        for (const view of Object.values(views)) await (await Client.open(server, { view })).drag(1);
        const peak = memoryMb(server, "VmHWM");
        // Until the server has given back its free memory, in which the sessions could hide.
        await sleep(6000);
        const before = memoryMb(server);
        for (let i = 0; i < sessions; i++) await Client.open(server, { view: `${views.Earth};time:pause` });
        await sleep(6000);
        return [
          { name: "Memory: the server's peak", value: peak, unit: "MB", most: 900, aim: 300 },
          { name: "  at rest after that", value: before, unit: "MB" },
          { name: "Memory: each idle session", value: (memoryMb(server) - before) / sessions, unit: "MB", most: 1 },
        ];
      }),
  },
};
