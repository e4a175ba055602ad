// The almanac's routes, alone and beside someone's frames.
import { setTimeout as sleep } from "node:timers/promises";

import { Client } from "../client.js";
import { elapsedMs, withServer } from "../measure.js";

const at = "earth/edinburgh";
const year = { at, kinds: "all", from: "2027-01-01", to: "2028-01-01" };
const century = { kinds: "solar-eclipse,lunar-eclipse", from: "2001-01-01", to: "2101-01-01" };
const seconds = 3;

async function framesBesideSearches(server) {
  const client = await Client.open(server, { view: "globe/earth" });
  await sleep(1000);
  const rate = async (meanwhile) => {
    const first = client.frames.length;
    const ms = await elapsedMs(async () => {
      for (const end = Date.now() + seconds * 1000; Date.now() < end; ) await meanwhile();
    });
    return ((client.frames.length - first) * 1000) / ms;
  };
  const alone = await rate(() => sleep(100));
  const beside = await rate(() => server.json("api/events", { kinds: "planets", from: "2000-01-01", to: "2030-01-01" }));
  client.close();
  return (100 * beside) / alone;
}

export const parts = {
  almanac: {
    about: "tonight, a year of events and a century of eclipses",
    measure: () =>
      withServer(async (server) => {
        const timed = async (name, most, route, query) => {
          return { name, value: await elapsedMs(() => server.json(route, query)), unit: "ms", most };
        };
        await server.json("healthz");
        return [
          await timed("Tonight, the first time", 100, "api/tonight", { at, t: "2027-01-16" }),
          await timed("A year of all events for a place", 1000, "api/events", year),
          await timed("A century of eclipses", 2000, "api/events", century),
          await timed("  for a place", 2000, "api/events", { ...century, at }),
          { name: "Frame rate kept during searches", value: await framesBesideSearches(server), unit: "%", least: 95 },
        ];
      }),
  },
};
