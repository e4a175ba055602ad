import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import * as web from "./harness/browser.js";
import { Cluster } from "./harness/cluster.js";
import { earth } from "./harness/stage.js";
import { until } from "./harness/until.js";
import { Viewer } from "./harness/viewer.js";

// The proxy's certificate is one that the harness has just signed itself.
process.env.NODE_TLS_REJECT_UNAUTHORIZED = "0";
const small = { viewport: { width: 480, height: 400 }, ignoreHTTPSErrors: true };
const backWithinMs = 10_000;

const browser = await web.launchBrowser();
after(() => browser.close());

async function startCluster(t, options) {
  const cluster = await Cluster.start(options);
  t.after(() => cluster.stop());
  return cluster;
}

async function connect(t, cluster, options) {
  const viewer = await Viewer.connect(cluster, { width: 64, height: 36, view: earth, ...options });
  t.after(() => viewer.close());
  return viewer;
}

async function startRoom(t, cluster) {
  const { code, token } = await (await fetch(`${cluster.url}api/rooms`, { method: "POST" })).json();
  await (await connect(t, cluster, { room: code, token })).next("class");
  return code;
}

/** Fails unless the proxy leads to the node that has the room. */
async function join(t, cluster, code) {
  const pupil = await connect(t, cluster, { room: code, name: "Pupil" });
  const answer = await until("an answer", () => pupil.latest("class") ?? pupil.latest("error"));
  assert.equal(answer.type, "class", answer.message);
  return pupil;
}

const times = (count, make) => Promise.all(Array.from({ length: count }, make));
const nodeWithRoom = async (cluster) => (await cluster.count("rooms")).indexOf(1);

/** A teacher and two pupils in real pages. `survives` makes a fault and times the return of all three. */
async function holdClass(t, cluster) {
  const teacher = await web.openPage(t, browser, `${cluster.url}#${earth}`, small);
  await web.press(teacher, "Menu", "Start a class");
  await teacher.getByRole("img", { name: /QR code/ }).waitFor();
  const code = await teacher.locator(".class-code").textContent();
  const url = await teacher.getByLabel("The link").inputValue();
  assert.equal(url, cluster.url + code.replace(/\W/g, ""));
  await web.press(teacher, "Begin");
  const pages = [teacher];
  for (const name of ["Ada", "Bo"]) {
    const pupil = await web.openPage(t, browser, url, small);
    await pupil.getByLabel("Your name", { exact: true }).fill(name);
    await web.press(pupil, "Done");
    pages.push(pupil);
  }
  await web.latest(teacher, "roster", ({ pupils }) => pupils.length === 2);
  const { link: first } = await web.latest(teacher, "state");
  await teacher.mouse.move(240, 200);
  await teacher.mouse.wheel(0, -200);
  const { link } = await web.latest(teacher, "state", (state) => state.link !== first);

  async function survives(fault) {
    const heard = pages.map((page) => page.received.length);
    const began = performance.now();
    const made = fault();
    const newState = (page, index) => page.received.slice(heard[index]).findLast(({ type }) => type === "state");
    const rejoined = (page, index) => page.received.slice(heard[index]).some(({ type }) => type === "scene");
    await until("everyone to be back", () => pages.every((...each) => rejoined(...each) && newState(...each)));
    const tookMs = performance.now() - began;
    t.diagnostic(`back in ${Math.round(tookMs)} ms`);
    assert.ok(tookMs < backWithinMs, `the class took ${tookMs} ms to come back`);
    await web.latest(teacher, "roster", ({ pupils }) => pupils.length === 2);
    await until("the same view", () => pages.every((...each) => newState(...each).link === link));
    return made;
  }
  return { pages, code: url.slice(cluster.url.length), survives };
}

describe("three nodes behind HAProxy", () => {
  test("a class under a sub-path outlives a killed node, a restart of each, and a frozen node", async (t) => {
    const cluster = await startCluster(t, { basePath: "/sky" });
    const { pages, code, survives } = await holdClass(t, cluster);

    const killed = await nodeWithRoom(cluster);
    await survives(() => cluster.nodes[killed].stop("SIGKILL"));
    await cluster.revive(killed);
    assert.notEqual(await nodeWithRoom(cluster), killed);
    (await join(t, cluster, code)).close();

    for (const index of [0, 1, 2]) {
      const stop = async () => {
        const began = performance.now();
        assert.equal(await cluster.nodes[index].stop("SIGTERM"), 0);
        assert.ok(performance.now() - began < 10_000);
      };
      await (index === (await nodeWithRoom(cluster)) ? survives(stop) : stop());
      await cluster.revive(index);
      assert.deepEqual((await cluster.count("rooms")).sort(), [0, 0, 1]);
    }

    // Like a machine that has lost power, it closes no socket.
    const frozen = cluster.nodes[await nodeWithRoom(cluster)];
    await survives(() => process.kill(frozen.pid, "SIGSTOP"));
    await until("every page to show the teacher's picture", async () => {
      const [wanted, ...shown] = await Promise.all(pages.map(web.thumbnail));
      return shown.every((each) => web.difference(wanted, each) < 0.5);
    });
  });

  test("rooms spread over the nodes, keep pupils and uploads together, and stay put when a node is added", async (t) => {
    const cluster = await startCluster(t);
    // The chance that these miss a node, or that the fourth node's share of the hash holds none, is under 1 in 10,000.
    const codes = await times(40, () => startRoom(t, cluster));
    const rooms = await cluster.count("rooms");
    assert.ok(rooms.every(Boolean), `rooms on each node: ${rooms}`);
    await times(30, (_, index) => join(t, cluster, index % 2 ? codes[0] : codes[0].toLowerCase()));

    const body = readFileSync(new URL("../fuzz/seeds/city/small.json", import.meta.url));
    const { hash } = await (await fetch(`${cluster.url}api/city/files?room=${codes[0]}`, { method: "POST", body })).json();
    const picture = `${cluster.url}snapshot.jpg?view=city;city=${hash}&width=16&height=16&room=${codes[0]}`;
    assert.deepEqual(await times(3, async () => (await fetch(picture)).status), [200, 200, 200]);

    await cluster.addNode();
    await Promise.all(codes.map((code) => join(t, cluster, code)));
    assert.deepEqual(await cluster.count("rooms"), [...rooms, 0]);
    await times(40, () => startRoom(t, cluster));
    assert.ok((await cluster.count("rooms"))[3] > 0);
  });

  test("full nodes refuse newcomers politely, and still serve the page and their classes", async (t) => {
    const cluster = await startCluster(t, { args: ["--max-sessions", "1"] });
    const code = await startRoom(t, cluster);
    for (const full of [1, 2]) {
      await until("a full node to be passed over", async () => (await cluster.servers("DOWN")).length === full);
      await (await connect(t, cluster)).next("frame");
    }
    assert.deepEqual(await cluster.count("sessions"), [1, 1, 1]);
    await until("every node to be full", async () => (await cluster.servers("DOWN")).length === 3);

    assert.equal((await (await connect(t, cluster)).next("error")).code, "server_full");
    assert.equal((await fetch(cluster.url + code)).status, 200);
    await join(t, cluster, code);
  });

  test("the proxy insists on TLS, keeps a browser on one node, and lets no one forge or overhear", async (t) => {
    const cluster = await startCluster(t, { args: ["--ping-interval", "1"], env: { ORRERY_PROXY_IDLE: "3s" } });
    const still = await connect(t, cluster);
    await still.next("frame");
    const silence = sleep(7000);

    const plain = await fetch(cluster.plainUrl, { redirect: "manual" });
    assert.match(plain.headers.get("location"), /^https:/);
    for (const path of ["metrics", "%6detrics", "metrics/"]) {
      assert.equal((await fetch(`${cluster.url}${path}?key=hush`)).status, 403);
    }
    await until("the refusal to be logged", () => cluster.log.includes("/metrics"));
    assert.doesNotMatch(cluster.log, /hush/);

    const forged = { "X-Forwarded-Host": "forged.test", "X-Forwarded-Proto": "http" };
    const room = await (await fetch(`${cluster.url}api/rooms`, { method: "POST", headers: forged })).json();
    assert.equal(room.url, cluster.url + room.code);

    const snapshot = await fetch(`${cluster.url}snapshot.jpg?view=${earth}&width=16&height=16`);
    assert.equal(snapshot.headers.get("set-cookie"), null);
    assert.doesNotMatch(snapshot.headers.get("cache-control"), /private/);

    const before = await cluster.count("sessions");
    const cookie = (await fetch(cluster.url)).headers.get("set-cookie").split(";")[0];
    await times(6, async () => (await connect(t, cluster, { headers: { cookie } })).next("frame"));
    const gained = (await cluster.count("sessions")).map((count, index) => count - before[index]);
    assert.deepEqual(gained.sort(), [0, 0, 6]);

    await silence;
    assert.equal(still.closeCode, undefined, "the proxy cut a still viewer");
  });
});
