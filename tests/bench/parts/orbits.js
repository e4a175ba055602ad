// 10,000 satellites, and a great comet.
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";

import { Client } from "../client.js";
import { elapsedMs, median, withFolder, withServer } from "../measure.js";

const night = "t=2022-06-17T22:30:00Z";
const everything = "satellites=1;asterisms=1;boundaries=1;art=1";
const views = {
  "the Earth": `sun/earth@20,-100,15Mm;${night}`,
  "a night sky": `earth/paris;${night};look=0,30;fov=80deg`,
  "beside the ISS": `iss;${night};s=F`,
};
const queries = ["iss", "starlink 3415", "starlnk", "halley", "san", "c/2020 f3"];

/** The packaged 5,000 again, under other numbers and half an orbit on, with no check digits. */
async function secondFleet() {
  const lines = (await readFile(new URL("../../../data/sky/satellites.tle", import.meta.url), "utf8")).trimEnd().split("\n");
  const copy = (line, index) => {
    if (index % 3 === 0) return `${line} B`;
    const renumbered = `${line[0]} A${String(Math.floor(index / 3)).padStart(4, "0")}${line.slice(7, 68)}`;
    if (index % 3 === 1) return renumbered;
    const anomaly = ((Number(line.slice(43, 51)) + 180) % 360).toFixed(4).padStart(8);
    return renumbered.slice(0, 43) + anomaly + renumbered.slice(51);
  };
  return lines.map(copy).join("\n");
}

async function dragging(server, name, view) {
  const client = await Client.open(server, { view });
  const { fps, leastWidth } = await client.drag(3, 2, 60);
  client.close();
  return [
    { name: `Dragging: ${name}, auto`, value: fps, unit: "fps", least: 29, aim: 60 },
    { name: "  its least width", value: leastWidth, unit: "px", least: 640 },
  ];
}

async function slowestSearchMs(server) {
  const medians = [];
  for (const q of queries) {
    const times = [];
    for (let round = 0; round < 9; ++round) times.push(await elapsedMs(() => server.json("api/search", { q })));
    medians.push(median(times));
  }
  return Math.max(...medians);
}

export const parts = {
  orbits: {
    about: "10,000 satellites, and a great comet",
    measure: () =>
      withFolder(async (folder) => {
        const file = join(folder, "fleet.tle");
        await writeFile(file, await secondFleet());
        return withServer(
          async (server) => {
            const figures = [{ name: "Slowest search, with 10,000 satellites", value: await slowestSearchMs(server), unit: "ms", most: 10 }];
            for (const [name, view] of Object.entries(views))
              figures.push(...(await dragging(server, `${name} with 10,000 satellites`, `${view};${everything}`)));
            return [...figures, ...(await dragging(server, "Hale-Bopp", "hale-bopp;t=1997-04-01"))];
          },
          ["--satellites", file],
        );
      }),
  },
};
