// How many sessions one node carries, for the sizing in docs/deploy.md.
import { setTimeout as sleep } from "node:timers/promises";

import { Client, views } from "../client.js";
import { cpuMs, median, memoryMb, withServer } from "../measure.js";

async function openMany(server, count, hello) {
  const clients = [];
  while (clients.length < count) clients.push(await Client.open(server, hello));
  return clients;
}

function dragging(count) {
  return withServer(async (server) => {
    const clients = await openMany(server, count, { view: views.Earth });
    await Promise.all(clients.map((client) => client.drag(2)));
    const [start, seconds] = [performance.now(), 3];
    const results = await Promise.all(clients.map((client) => client.drag(seconds)));
    const frames = clients.flatMap((client) => client.frames.filter(({ at }) => at > start && at < start + 1000 * seconds));
    const megabits = (8 * frames.reduce((sum, { bytes }) => sum + bytes, 0)) / 1e6;
    return [
      { name: `${count} dragging the Earth: the slowest`, value: Math.min(...results.map(({ fps }) => fps)), unit: "fps" },
      { name: "  median width", value: median(frames.map(({ width }) => width)), unit: "px" },
      { name: "  bandwidth of each", value: megabits / seconds / count, unit: "Mbit/s" },
    ];
  });
}

function resting(count) {
  return withServer(async (server) => {
    const [first] = await openMany(server, 1, { view: views.Earth });
    const before = { cpuMs: cpuMs(server), memoryMb: memoryMb(server) };
    await openMany(server, count, { view: views.Earth });
    const openedMs = cpuMs(server);
    await sleep(3000);
    return [
      { name: `${count} resting on the Earth: CPU`, value: (cpuMs(server) - openedMs) / 30, unit: "% of a core" },
      { name: "  memory of each", value: (1000 * (memoryMb(server) - before.memoryMb)) / count, unit: "kB" },
      { name: "  CPU for each one's still", value: (openedMs - before.cpuMs) / count, unit: "ms" },
      { name: "  its size", value: first.frames[0].bytes / 1000, unit: "kB" },
    ];
  });
}

export const parts = {
  capacity: {
    about: "1 to 16 sessions that drag at once, and 100 that rest",
    extra: true,
    async measure() {
      const figures = [];
      for (const count of [1, 4, 8, 16]) figures.push(...(await dragging(count)));
      return [...figures, ...(await resting(100))];
    },
  },
};
