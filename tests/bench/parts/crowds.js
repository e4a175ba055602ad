// What others on the same server do to a class, and what idle pages cost.
import { fork } from "node:child_process";
import { once } from "node:events";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { boostCity, copies } from "../cities.js";
import { Client, openClass, views } from "../client.js";
import { elapsedMs, memoryMb, run, withFolder, withNoShaderCompiled, withServer } from "../measure.js";

const seconds = 6;
const many = (count, make) => Promise.all(Array.from({ length: count }, (_, index) => make(index)));
const spread = (count, overS, make) => many(count, (index) => sleep((1000 * overS * index) / count).then(() => make(index)));

async function metric(server, name) {
  const text = await (await fetch(`${server.url}metrics`)).text();
  return Number(new RegExp(`^orrery_${name} (\\S+)`, "m").exec(text)[1]);
}

async function fetched(server, route) {
  const response = await fetch(server.url + route);
  await response.arrayBuffer();
  return response.ok;
}

/** `prepare(server, code)` resolves with what the crowd then does beside the class, which may resolve with figures. */
function besideClass(name, prepare, args, { mostGapMs = 250, serve = withServer } = {}) {
  return serve(async (server) => {
    const teacher = fork(new URL("../teacher.js", import.meta.url), [server.url, String(seconds)]);
    const told = async () => (await once(teacher, "message", { signal: AbortSignal.timeout(120_000) }))[0];
    try {
      const act = await prepare(server, (await told()).code);
      teacher.send("drag");
      await told();
      const [{ fps, longestGapMs }, figures] = await Promise.all([told(), act()]);
      return [
        { name: `A class beside ${name}`, value: fps, unit: "fps", least: 20 },
        { name: "  its longest gap", value: longestGapMs, unit: "ms", most: mostGapMs, aim: 100 },
        ...(figures ?? []),
      ];
    } finally {
      teacher.kill();
    }
  }, args);
}

const dragger = (hello) => async (server) => {
  const client = await Client.open(server, hello);
  return async () => [{ name: "  that viewer", value: (await client.drag(seconds)).fps, unit: "fps" }];
};

const tablets = (server) => async () => {
  const waitsMs = await spread(100, 3, () => elapsedMs(() => Client.open(server, { width: 1024, height: 768, dpr: 2 })));
  return [{ name: "  their longest wait for a picture", value: Math.max(...waitsMs), unit: "ms" }];
};

async function explorers(server) {
  // In classes of their own, and at rest until they press.
  const classes = await many(9, () => openClass(server, { view: views.Earth, width: 1024, height: 768 }, 30));
  for (const { teacher } of classes) teacher.send({ type: "rules", mayExplore: true });
  await sleep(500);
  return async () => {
    const pupils = classes.flatMap((each) => each.pupils);
    for (const pupil of pupils) pupil.send({ type: "explore", on: true });
    await sleep(1000 * seconds);
    return [{ name: "  admitted", value: pupils.filter(({ latest }) => latest.class.exploring).length, unit: "" }];
  };
}

const posters = (server) => async () => {
  const large = many(4, (day) => fetched(server, `snapshot.png?view=earth;t=${9000 + day}&width=4096&height=4096`));
  await sleep(500);
  const ms = await elapsedMs(() => fetched(server, "snapshot.jpg?view=earth;t=9100&width=384&height=216"));
  await large;
  return [{ name: "  a thumbnail's wait", value: ms, unit: "ms", most: 1000 }];
};

async function hoverers(server) {
  const clients = await many(10, () => Client.open(server, { view: "earth/paris;t=2025-01-10T22:00Z;look=180,30;fov=80" }));
  return async () => {
    await spread(60 * seconds, seconds, (step) => {
      for (const client of clients) client.send({ type: "hover", seq: ++client.seq, x: 200 + 2 * step, y: 100 + step });
    });
  };
}

const readers = (server) => async () => {
  const answers = await spread(500, 5, () => fetched(server, "snapshot.jpg?view=earth/paris;t=tonight;look=180,30"));
  return [
    { name: "  refused", value: answers.filter((ok) => !ok).length, unit: "", most: 0 },
    { name: "  drawings", value: await metric(server, "snapshots_drawn_total"), unit: "", most: 1 },
  ];
};

const tourist = (links) => async (server) => {
  const client = await Client.open(server, { view: views.Earth });
  return async () => {
    for (const view of links) {
      client.send({ type: "open", seq: ++client.seq, view });
      while (client.frames.at(-1).seq < client.seq) await client.next("frame");
      client.send({ type: "click", seq: ++client.seq, x: 700, y: 300, count: 1 });
    }
    await sleep(6000);
    return [{ name: "  memory afterwards", value: memoryMb(server), unit: "MB", most: 900 }];
  };
};

async function besideCities(folder) {
  const city = JSON.parse(await readFile(await boostCity(folder), "utf8"));
  const figures = [];
  for (const [count, columns] of [[2, 2], [16, 4]]) {
    const file = join(folder, `${count}.json`);
    await writeFile(file, copies(city, count, { columns, hub: "file:boost/config.hpp" }));
    const name = `${Math.round((count * city.buildings.length) / 1000)},000 buildings, a hub selected`;
    figures.push(...(await besideClass(name, dragger({ view: `city;sel=hub;d=${1250 * columns}` }), ["--city", file])));
  }
  return figures;
}

async function besideLargeMaps(folder) {
  const bodies = ["mars", "io", "europa", "ganymede"];
  await run("ffmpeg", ["-f", "lavfi", "-i", "testsrc2=size=2048x1024", "-vf", "scale=16384:8192", "-frames:v", "1", join(folder, "large.jpg")]);
  for (const body of bodies) await writeFile(join(folder, `${body}.json`), '{"maps": {"colour": "large.jpg"}}');
  return besideClass("first sights of four 16384 px maps", tourist(bodies), ["--data", folder]);
}

async function manyBodies(folder) {
  await many(1000, (index) => {
    const jpl = { a: 2 + index / 100, e: 0.1, i: index % 20, node: index, peri: 7 * index, tp: 2451545 + 3 * index };
    const body = { format: "orrery.body/1", name: `Rock ${index}`, type: "asteroid", parent: "sun", radiiKm: 50, orbit: { jpl } };
    return writeFile(join(folder, `rock-${index}.json`), JSON.stringify(body));
  });
  return withServer(async (server) => {
    const { fps } = await (await Client.open(server, { view: "sun@30,0,1.5Tm;t=9233.1234jd" })).drag(4, 2);
    return [{ name: "Dragging the solar system with 1,000 more bodies", value: fps, unit: "fps", least: 30 }];
  }, ["--data", folder]);
}

export const parts = {
  crowds: {
    about: "a class beside crowds of newcomers, explorers, readers and heavy viewers",
    once: true,
    measure: async () => [
      ...(await besideClass("nobody", () => () => undefined)),
      ...(await besideClass("100 tablets that come in 3 s", tablets)),
      ...(await besideClass("270 pupils who press Explore", explorers)),
      ...(await besideClass("a drag at 4K, full", dragger({ view: views.Earth, width: 3840, height: 2160, quality: "full" }))),
      ...(await besideClass("four 4096 px PNGs", posters)),
      ...(await besideClass("ten moving crosshairs", hoverers)),
      ...(await besideClass("500 readers of tonight's picture", readers)),
    ],
  },

  sights: {
    about: "a class beside first sights, clicks and tonight at a pole, on a server that has never compiled a shader",
    measure() {
      const poles = [89.9, -89.9].map((latitude) => `earth@${latitude},0,2m;t=tonight;look=0,10`);
      const tour = tourist(["saturn", "mars", "titan", "milkyway", "m31", "bennu;t=2150-01-01", "globe", "city", ...poles]);
      return besideClass("first sights", tour, [], { mostGapMs: 100, serve: withNoShaderCompiled });
    },
  },

  giants: {
    about: "a class beside large cities and maps, and the solar system with 1,000 more bodies",
    once: true,
    measure: async () => [...(await withFolder(besideCities)), ...(await withFolder(besideLargeMaps)), ...(await withFolder(manyBodies))],
  },

  tabs: {
    about: "200 untouched tabs on the front page, at 1920x1080",
    once: true,
    measure: () =>
      withServer(async (server) => {
        const watchedS = 45;
        for (let tab = 0; tab < 200; tab++) await Client.open(server, { width: 1920, height: 1080 });
        await sleep(5000);
        const totals = () => Promise.all(["render_seconds_sum", "frame_bytes_total"].map((name) => metric(server, name)));
        const before = await totals();
        await sleep(1000 * watchedS);
        const [renderS, bytes] = (await totals()).map((total, index) => total - before[index]);
        return [
          { name: "200 untouched tabs: the render thread", value: (100 * renderS) / watchedS, unit: "%", most: 10 },
          { name: "  bandwidth of all", value: (8 * bytes) / 1e6 / watchedS, unit: "Mbit/s" },
        ];
      }),
  },
};
