// The code city of Boost's headers, or that of --city.
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import { Client } from "../client.js";
import { elapsedMs, memoryMb, quantile, run, withFolder, withServer } from "../measure.js";

async function boostCity(folder) {
  await run(fileURLToPath(new URL("../../../data/tools/make-city", import.meta.url)), ["/usr/include/boost", folder]);
  return join(folder, "city.json");
}

/** So many copies of a city side by side. Ids are shortened, to keep ten of Boost within the limit on size. */
function copies(city, count) {
  const numbers = new Map([...city.districts, ...city.buildings].map(({ id }, index) => [id, index]));
  const each = (list, change) => Array.from({ length: count }, (_, copy) => list.map((item) => change(item, copy))).flat();
  const id = (name, copy) => name && `${copy}.${numbers.get(name)}`;
  const moved = (corner, copy) => ({ ...corner, x: corner.x + copy * city.bounds.width });
  const arrows = (list) => each(list, (arrow, copy) => ({ ...arrow, from: id(arrow.from, copy), to: id(arrow.to, copy) }));
  return JSON.stringify({
    ...city,
    districts: each(city.districts, (district, copy) => ({
      ...district,
      id: id(district.id, copy),
      parent: id(district.parent, copy),
      buildings: [],
      bounds: moved(district.bounds, copy),
    })),
    buildings: each(city.buildings, (building, copy) => ({
      ...building,
      id: id(building.id, copy),
      district: id(building.district, copy),
      position: moved(building.position, copy),
    })),
    arrows: arrows(city.arrows),
    districtArrows: arrows(city.districtArrows ?? []),
    bounds: { ...city.bounds, width: count * city.bounds.width },
  });
}

/** From the start of an upload to its answer, and what it adds to the server's peak memory. */
function uploaded(body) {
  return withServer(async (server) => {
    await writeFile(`/proc/${server.pid}/clear_refs`, "5"); // Starts the peak again.
    const beforeMb = memoryMb(server);
    const ms = await elapsedMs(async () => {
      const response = await fetch(`${server.url}api/city/files`, { method: "POST", body });
      if (!response.ok) throw new Error(await response.text());
    });
    return { ms, mb: memoryMb(server, "VmHWM") - beforeMb };
  });
}

async function orbitAndPick(server, name) {
  const client = await Client.open(server, { view: "city" });
  await client.drag(2);
  const { fps, leastWidth } = await client.drag(4);
  // Hidden, so that the answers do not share the cores with the frames that hovering causes.
  client.send({ type: "visibility", visible: false });
  const picksMs = [];
  for (let step = 0; step < 200; step++) {
    client.send({ type: "hover", seq: ++client.seq, x: 340 + 3 * step, y: 300 + step });
    picksMs.push(await elapsedMs(() => client.next("hover")));
  }
  client.close();
  return [
    { name: `Orbiting: ${name}, auto`, value: fps, unit: "fps", least: 15, aim: 30 },
    { name: "  its least width", value: leastWidth, unit: "px" },
    { name: "  a pick, there and back, p95", value: quantile(picksMs, 0.95), unit: "ms", most: 5 },
  ];
}

export const parts = {
  city: {
    about: "the city of --city, or else that of Boost's headers: orbiting, picking and loading",
    measure: ({ city }) =>
      withFolder(async (folder) => {
        const file = city ?? (await boostCity(folder));
        const moving = await withServer((server) => orbitAndPick(server, city ?? "the Boost city"), ["--city", file]);
        const bytes = await readFile(file);
        const whole = await uploaded(bytes);
        const parsed = JSON.parse(bytes.toString());
        const [one, ten] = [await uploaded(Buffer.from(copies(parsed, 1))), await uploaded(Buffer.from(copies(parsed, 10)))];
        return [
          ...moving,
          { name: "  uploading and reading it", value: whole.ms, unit: "ms", most: 3000 },
          { name: "  peak memory for that", value: whole.mb, unit: "MB" },
          { name: "  ten times the buildings: time", value: ten.ms / one.ms, unit: "x", most: 12 },
          { name: "  ten times the buildings: memory", value: ten.mb / one.mb, unit: "x", most: 12 },
        ];
      }),
  },
};
