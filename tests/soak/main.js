// Usage: node tests/soak/main.js [--seconds 600] [--sessions 200] [--sanitized]
// Starts a server on loopback, keeps it busy with visitors and snapshots, and fails if it crashes, grows or leaks.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";

import { startServer } from "../e2e/harness/server.js";
import { until } from "../e2e/harness/until.js";
import { deeds, routes, seeded, views, visit } from "./visitors.js";

const { values: options } = parseArgs({
  options: {
    seconds: { type: "string", default: "600" },
    sessions: { type: "string", default: "200" },
    // A sanitizer holds freed memory back, and finds leaks by itself at the exit.
    sanitized: { type: "boolean", default: false },
  },
});
const [seconds, sessions] = [Number(options.seconds), Number(options.sessions)];
assert.ok(seconds >= 20 && seconds <= 86_400, "--seconds must be from 20 to 86400");
assert.ok(sessions >= 20 && sessions <= 2000, "--sessions must be from 20 to 2000");
const mostGrowth = 1.05;

// The cache is small so that it fills early, and its filling is not taken for a leak.
const server = await startServer({ args: ["--snapshot-cache", "2"] });
const ask = (path, init) => fetch(server.url + path, { headers: { connection: "close" }, ...init });
const tally = {};
const count = (what, times = 1) => (tally[what] = (tally[what] ?? 0) + times);

function usage() {
  const status = readFileSync(`/proc/${server.pid}/status`, "utf8");
  return {
    megabytes: Math.round(/VmRSS:\s+(\d+)/.exec(status)[1] / 1024),
    threads: Number(/Threads:\s+(\d+)/.exec(status)[1]),
    descriptors: readdirSync(`/proc/${server.pid}/fd`).length,
  };
}

/** Only while nobody is connected, since threads come and go. A renderer's driver has threads of the same name. */
function usageAtRest() {
  const tasks = `/proc/${server.pid}/task`;
  const names = readdirSync(tasks).map((task) => readFileSync(`${tasks}/${task}/comm`, "utf8"));
  return { ...usage(), renderThreads: names.filter((name) => name.startsWith("render")).length };
}

async function snapshot(view, width) {
  const answer = await ask(`snapshot.jpg?${new URLSearchParams({ view, width, height: 180 })}`);
  await answer.arrayBuffer();
  count(`snapshot ${answer.status}`);
}

async function call(route, random) {
  const signal = AbortSignal.timeout(random.pick([20, 30_000, 30_000]));
  try {
    const answer = await ask(`${route}?${new URLSearchParams(routes[route](random))}`, { signal });
    await answer.arrayBuffer();
    count(`${route} ${answer.status}`);
  } catch (error) {
    if (!signal.aborted) throw error;
    count("given up");
  }
}

/** Two visitors in ten are the pupils of four classes, and the rest are alone. */
async function seats() {
  const rooms = await Promise.all([1, 2, 3, 4].map(async () => (await ask("api/rooms", { method: "POST" })).json()));
  return Array.from({ length: sessions }, (_, index) => {
    const { code, token } = rooms[index % rooms.length];
    if (index < rooms.length) return { room: code, token };
    return index < sessions / 5 ? { room: code, name: `Pupil ${index}` } : {};
  });
}

/** Half of the soak. Resolves with samples of the server's use, once it has forgotten every viewer. */
async function crowd() {
  const end = performance.now() + seconds * 500;
  const keep = async (act) => {
    while (performance.now() < end) await act();
  };
  const samples = [];
  const sample = async () => {
    await sleep((seconds * 1000) / 200);
    samples.push({ ...usage(), viewers: (await (await ask("healthz")).json()).viewers });
    if (samples.length % 20 === 0) console.log(JSON.stringify(samples.at(-1)));
  };
  const photographer = seeded(1);
  await Promise.all([
    keep(sample),
    ...Object.keys(routes).map((route, index) => {
      const random = seeded(index + 2);
      return keep(() => call(route, random).then(() => sleep(2000)));
    }),
    keep(() => snapshot(photographer.pick(views), photographer.between(1, 640)).then(() => sleep(200))),
    ...(await seats()).map(async (seat, index) => {
      const random = seeded(7919 * (index + 2));
      await sleep(index * 25);
      await keep(() => visit(server, random, count, seat));
    }),
  ]);
  await until("every viewer to be forgotten", async () => (await (await ask("healthz")).json()).viewers === 0, 60_000);
  return samples;
}

const median = (numbers) => numbers.sort((a, b) => a - b)[numbers.length >> 1];

async function judge() {
  for (const view of views) await snapshot(view, 320);
  for (const route of Object.keys(routes)) {
    await (await ask(`${route}?${new URLSearchParams(routes[route](seeded(1)))}`)).arrayBuffer();
  }
  // The first crowd starts the renderers and fills the caches.
  const first = await crowd();
  await sleep(10_000);
  const before = usageAtRest();
  console.log({ before });
  const second = await crowd();
  // A renderer that starts late holds three, for its queue of work.
  const areClosed = (now) => now.descriptors <= before.descriptors + 3 * (now.renderThreads - before.renderThreads);
  await until("the descriptors to be closed", () => areClosed(usageAtRest()), 60_000);
  await until("the memory to be given back", () => options.sanitized || usage().megabytes <= before.megabytes * 1.15);

  const quarters = [first, second].flatMap((all) => [all.slice(0, all.length >> 1), all.slice(all.length >> 1)]);
  const quarter = (which, figure) => median(quarters[which].map((each) => each[figure]));
  const megabytes = [0, 1, 2, 3].map((which) => quarter(which, "megabytes"));
  const after = usageAtRest();
  console.log({ after, "megabytes by quarter": megabytes, tally });

  assert.equal(after.threads - after.renderThreads, before.threads - before.renderThreads, "threads leaked");
  assert.ok(after.renderThreads <= 8 * availableParallelism(), "render threads leaked");
  assert.ok(options.sanitized || megabytes[3] <= megabytes[1] * mostGrowth, "memory grew in the second half");
  assert.ok(options.sanitized || quarter(3, "viewers") >= sessions * 0.75, "too few viewers were let in to prove much");
  for (const deed of [...deeds, "frames", "snapshot 200"]) assert.ok(tally[deed], `no "${deed}" happened`);
  // A clip takes only spare turns, and there may be none.
  for (const route of Object.keys(routes)) assert.ok(tally[`${route} 200`] || route === "clip.mp4", `${route} never answered`);
  assert.deepEqual(Object.keys(tally).filter((what) => /internal_error|render_failed| 500$/.test(what)), []);
  assert.equal(await server.stop("SIGTERM"), 0, "the server did not stop cleanly");
}

try {
  await judge();
  console.log("The soak passed.");
} catch (error) {
  console.error(server.log().slice(-20_000), error);
  process.exit(1);
}
