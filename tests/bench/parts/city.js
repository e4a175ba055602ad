// The code city of Boost's headers, or that of --city.
import { readFile, writeFile } from "node:fs/promises";

import { boostCity, copies } from "../cities.js";
import { Client } from "../client.js";
import { elapsedMs, memoryMb, quantile, withFolder, withServer } from "../measure.js";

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
