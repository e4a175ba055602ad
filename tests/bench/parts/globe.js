// The Mollweide globe, left to spin as on a kiosk.
import { setTimeout as sleep } from "node:timers/promises";

import { Client } from "../client.js";
import { cpuMs, elapsedMs, withServer } from "../measure.js";

const globe = "globe/earth@0,20;t=9233.1234jd;sun=5,-10";
const seconds = 3;

async function spinning(server, name, hello) {
  const client = await Client.open(server, { quality: "full", ...hello });
  await sleep(1000);
  const [first, cpuBeforeMs] = [client.frames.length, cpuMs(server)];
  await sleep(seconds * 1000);
  const frames = client.frames.slice(first);
  const spentMs = cpuMs(server) - cpuBeforeMs;
  client.close();
  const bits = 8 * frames.reduce((sum, { bytes }) => sum + bytes, 0);
  return [
    { name: `Spinning: ${name}, full`, value: frames.length / seconds, unit: "fps", least: 29, aim: 60 },
    { name: "  server CPU a frame", value: spentMs / frames.length, unit: "ms" },
    { name: "  stream", value: bits / seconds / 1e6, unit: "Mbit/s" },
  ];
}

export const parts = {
  globe: {
    about: "the Mollweide globe and its flat map, spinning",
    measure: () =>
      withServer(async (server) => {
        const snapshotMs = (view) => {
          const query = new URLSearchParams({ view, width: 28, height: 14 });
          return elapsedMs(async () => (await fetch(`${server.url}snapshot.png?${query}`)).arrayBuffer());
        };
        return [
          { name: "Globe at 28x14, with its map to load", value: await snapshotMs(globe), unit: "ms" },
          { name: "  another view, not cached", value: await snapshotMs(`${globe};roll=5`), unit: "ms" },
          ...(await spinning(server, "Mollweide globe", { view: globe })),
          ...(await spinning(server, "Mollweide map", { view: `${globe};flat=1` })),
        ];
      }),
  },
};
