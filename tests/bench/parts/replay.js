// A city's history, played: Boost's headers with 2,000 made-up commits.
import { readFile, writeFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";

import { boostCity } from "../cities.js";
import { Client } from "../client.js";
import { withFolder, withServer } from "../measure.js";

const tickCount = 2000;
const keyframesEach = 20;

/** Every building stands from the first tenth on, so that nearly all are drawn in every frame. */
function withHistory(city) {
  let seed = 1;
  const chance = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const keyframes = ({ height }) =>
    Array.from({ length: keyframesEach }, (_, index) => Math.floor(chance() * tickCount * (index ? 1 : 0.1)))
      .sort((a, b) => a - b)
      .map((tick, index) => [tick, Number(((height * (index + 1)) / keyframesEach).toFixed(3))]);
  const ticks = Array.from({ length: tickCount }, (_, tick) => ({ hash: tick.toString(16), time: 1.5e9 + 86400 * tick, author: "" }));
  const series = Object.fromEntries(city.buildings.map((building) => [building.id, keyframes(building)]));
  return { ...city, arrows: [], districtArrows: [], replay: { clock: "commits", ticks, series } };
}

async function play(server, buildings) {
  const seconds = 5;
  const client = await Client.open(server, { view: "city;tick=200;time:rate=60" });
  await sleep(2000);
  const start = performance.now();
  await sleep(1000 * seconds);
  const frames = client.frames.filter(({ at }) => at > start);
  const fps = (1000 * frames.length) / (performance.now() - start);
  const dragged = await client.drag(3);
  client.close();
  return [
    { name: `Playing ${buildings} buildings and ${tickCount} ticks, auto`, value: fps, unit: "fps", least: 20, aim: 30 },
    { name: "  its least width", value: Math.min(...frames.map(({ width }) => width)), unit: "px" },
    { name: "  while orbiting too", value: dragged.fps, unit: "fps", least: 20 },
  ];
}

export const parts = {
  replay: {
    about: "the city of Boost's headers, playing a history of 2,000 ticks",
    measure: () =>
      withFolder(async (folder) => {
        const file = await boostCity(folder);
        const city = withHistory(JSON.parse(await readFile(file, "utf8")));
        await writeFile(file, JSON.stringify(city));
        return withServer((server) => play(server, city.buildings.length), ["--city", file]);
      }),
  },
};
