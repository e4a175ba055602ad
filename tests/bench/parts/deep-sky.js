// The deep sky and the sky's furniture in motion, and how soon search answers.
import { Client } from "../client.js";
import { elapsedMs, median, withServer } from "../measure.js";

const night = "t=2025-01-15T22:00:00Z";
const deepViews = {
  "all the furniture": `earth/paris;${night};look=180,30;fov=80deg;art=1;boundaries=1;asterisms=1`,
  "Orion Nebula": `m42;${night}`,
  Andromeda: `m31;${night}`,
  "Virgo Cluster": `virgo-cluster;${night}`,
};

/** Short ones match the most, and long ones are compared for slips and read in the most ways. */
const queries = [
  "s",
  "m3",
  "iss",
  "NGC 7000",
  "starlink",
  "starlink 1234",
  "orion nebla",
  "james webb",
  "san francisco california",
  "the great nebula in orion",
];

async function searchMs(server, q) {
  const times = [];
  for (let round = 0; round < 9; round++) {
    times.push(await elapsedMs(async () => (await fetch(`${server.url}api/search?${new URLSearchParams({ q })}`)).json()));
  }
  return median(times);
}

export const parts = {
  deepSky: {
    about: "dragging the deep sky, and the sky with art, boundaries and asterisms",
    measure: () =>
      withServer(async (server) => {
        const figures = [];
        for (const [name, view] of Object.entries(deepViews)) {
          const client = await Client.open(server, { view });
          const { fps, leastWidth } = await client.drag(3, 2, 60);
          client.close();
          figures.push(
            { name: `Dragging: ${name}, auto`, value: fps, unit: "fps", least: 29, aim: 60 },
            { name: "  its least width", value: leastWidth, unit: "px", least: 640 },
          );
        }
        return figures;
      }),
  },

  search: {
    about: "/api/search over loopback",
    measure: () =>
      withServer(async (server) => {
        const times = [];
        for (const q of queries) times.push(await searchMs(server, q));
        return [
          { name: "Search: a usual query", value: median(times), unit: "ms", most: 10 },
          { name: "Search: the slowest query", value: Math.max(...times), unit: "ms", most: 10 },
        ];
      }),
  },
};
