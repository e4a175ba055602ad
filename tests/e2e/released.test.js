// What the last release stored and answered, as tests/released/record.js took it down.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";

import { outlineOf, stored } from "../released/requests.js";
import { binary, startServer } from "./harness/server.js";
import { Viewer } from "./harness/viewer.js";

const read = (file) => JSON.parse(readFileSync(file, "utf8"));
const released = read(`${stored}/../answers.json`);
const folder = mkdtempSync(join(tmpdir(), "orrery-released-"));
cpSync(stored, folder, { recursive: true });
const server = await startServer({
  args: ["--data", join(folder, "data"), "--state-dir", join(folder, "state")],
  env: { ORRERY_SECRET: "" },
});
after(async () => {
  await server.stop();
  rmSync(folder, { recursive: true });
});

const degreesBetween = (a, b) => (Math.hypot(...a.map((each, axis) => each - b[axis])) * 180) / Math.PI;

test("links that it wrote open at the same time and with the same camera", async () => {
  for (const { typed, link, utc, camera } of released.views) {
    const [written, asTyped] = await Promise.all([link, typed].map((view) => server.json("api/view", { view })));
    assert.deepEqual([written.utc, asTyped.utc], [utc, utc], link);
    for (const axis of ["forward", "up"]) assert.ok(degreesBetween(written.camera[axis], camera[axis]) < 0.02, link);
    for (const view of [written, asTyped]) assert.equal(view.link.split(/[@;]/)[0], link.split(/[@;]/)[0]);
  }
});

test("its lessons open whole", async () => {
  const files = readdirSync(`${stored}/data/lessons`);
  assert.equal(files.length, 5);
  for (const file of files) {
    assert.deepEqual(await server.json(`api/lessons/${file.replace(".json", "")}`), read(`${stored}/data/lessons/${file}`));
  }
});

test("its descriptors and place tables mean the same", async () => {
  // At the perihelion that the descriptor gives.
  const { heliocentricKm } = await server.json("api/bodies/halley", { tdb: 2446467.395 });
  assert.ok(Math.abs(Math.hypot(...heliocentricKm) / 149597870.7 - 0.585978) < 1e-5);
  assert.match(JSON.stringify(await server.json("api/facts", { id: "sun/mars" })), /Our class's planet/);
  const { results } = await server.json("api/search", { q: "canada base" });
  assert.equal(results[0].id, "sun/mars/canada-base");
});

test("its secret and its token start their class", async (t) => {
  const { code, token } = released.room;
  const teacher = await Viewer.connect(server, { room: code, token });
  assert.equal((await teacher.next("class")).teacher, true);
  const pupil = await Viewer.connect(server, { room: code, name: "Ada" });
  t.after(() => [teacher, pupil].forEach((viewer) => viewer.close()));
  assert.equal((await pupil.next("frame")).codec, "jpeg");
});

test("its requests get the same statuses, types and fields", async () => {
  for (const [request, { fields, ...then }] of Object.entries(released.answers)) {
    const { fields: present, ...now } = await outlineOf(server, request);
    assert.deepEqual({ ...now, missing: fields.filter((each) => !present.includes(each)) }, { ...then, missing: [] }, request);
  }
});

test("its commands keep their options", () => {
  const run = (...args) => execFileSync(binary, args, { encoding: "utf8" });
  for (const [command, flags] of Object.entries(released.flags)) {
    const present = run(command, "--help").match(/--[a-z-]+/g);
    assert.deepEqual(flags.filter((flag) => !present.includes(flag)), [], command);
  }
  run("health", "--port", String(server.port));
  const file = join(folder, "city.png");
  run("snapshot", "city", "--city", "tests/fuzz/seeds/city/small.json", "-o", file, "--size", "96x54");
  assert.deepEqual([16, 20].map((at) => readFileSync(file).readUInt32BE(at)), [96, 54]);
});
