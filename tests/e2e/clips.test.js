// Videos, from the terminal, the server and the page.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { after, test } from "node:test";

import * as web from "./harness/browser.js";
import { frameOf, probe, psnrDb, snapshotOf } from "./harness/film.js";
import { binary } from "./harness/server.js";
import { earth, setStage } from "./harness/stage.js";
import { until } from "./harness/until.js";

const stage = await setStage();
const { server } = stage;
const folder = mkdtempSync(join(tmpdir(), "orrery-"));
after(() => rmSync(folder, { recursive: true }));

const clip = (...args) => spawnSync(binary, ["clip", ...args], { encoding: "utf8" });

async function stopsDrawing() {
  const drawn = async () => /^orrery_render_seconds_count (\d+)/m.exec(await (await fetch(`${server.url}metrics`)).text())[1];
  await until("the drawing to stop", async () => (await drawn()) === (await sleep(1500).then(drawn)));
}

test("a clip has even frames, which are the snapshots of their times", async () => {
  const file = join(folder, "sunset.mp4");
  const view = (time) => `earth/paris;t=2025-06-21T${time}Z;look=300,10;fov=60deg;s=alop;time:rate=3600`;
  const { status, stderr } = clip(view("19:00"), "-o", file, "--seconds", "1", "--fps", "12", "--size", "180x320");
  assert.equal(status, 0, stderr);
  const { width, height, codec_name, times } = probe(file);
  assert.deepEqual([width, height, codec_name], [180, 320, "h264"]);
  assert.deepEqual(times.map((time) => Math.round(time * 12_000)), Array.from({ length: 12 }, (_, index) => index * 1000));
  const likeness = async (time) => psnrDb(frameOf(file, 11), await snapshotOf(server, { view: view(time), width, height }));
  assert.ok((await likeness("19:55")) > 40);
  assert.ok((await likeness("19:55")) > 3 + (await likeness("19:50")));
});

test("a refused or cancelled clip leaves the folder as it was", async () => {
  const empty = mkdtempSync(join(folder, "empty-"));
  const file = join(empty, "a.mp4");
  const lesson = join(folder, "lesson.json");
  writeFileSync(lesson, JSON.stringify({ kind: "orrery.lesson/1", title: "T", steps: [{ link: "krypton", caption: "" }] }));
  for (const [args, cause] of [
    [["mars", "--size", "333x200"], /even number from 16 to 4096/],
    [[lesson], /Step 1: .*krypton/],
    [[join(folder, "missing.json")], /missing\.json/],
  ]) {
    const { status, stderr } = clip(...args, "-o", file);
    assert.equal(status, 2);
    assert.match(stderr, cause);
  }
  const child = spawn(binary, ["clip", "mars", "-o", file, "--seconds", "600", "--size", "160x90"], { stdio: "ignore" });
  await until("its first frame", () => readFileSync(`/proc/${child.pid}/maps`, "utf8").includes("libavformat"));
  child.kill("SIGINT");
  assert.deepEqual(await once(child, "exit"), [130, null]);
  assert.deepEqual(readdirSync(empty), []);
});

test("the server stops for a client that hangs up", async () => {
  const url = `${server.url}clip.mp4?view=mars&seconds=300&fps=60&width=320&height=180`;
  await assert.rejects(fetch(url, { signal: AbortSignal.timeout(1000) }));
  await stopsDrawing();
  assert.equal((await (await fetch(`${url}&wait=0`)).json()).framesDone, 0);
});

test("Chromium and Firefox play it, with the snapshot's colours", async (t) => {
  const query = `view=mars;t=2025-01-12;time:pause&width=160&height=120`;
  const firefox = await web.launchFirefox();
  const pages = [await stage.open(t, "healthz"), await web.openPage(t, firefox, `${server.url}metrics`)];
  t.after(() => firefox.close());
  for (const page of pages) {
    const [played, still] = await page.evaluate(async (asked) => {
      const video = Object.assign(document.createElement("video"), { src: `clip.mp4?${asked}&seconds=0.3`, muted: true });
      const image = Object.assign(new Image(), { src: `snapshot.png?${asked}` });
      await Promise.all([image.decode(), video.play(), new Promise((resolve) => (video.onended = resolve))]);
      return [video, image].map((source) => {
        const context = new OffscreenCanvas(160, 120).getContext("2d");
        context.drawImage(source, 0, 0);
        const { data } = context.getImageData(64, 44, 32, 32);
        return [0, 1, 2].map((channel) => data.reduce((sum, level, at) => sum + (at % 4 === channel ? level : 0), 0) / 1024);
      });
    }, query);
    assert.ok(still[0] > still[2] + 30, "Mars is red");
    assert.ok(played.every((level, channel) => Math.abs(level - still[channel]) < 2.5), `${played} against ${still}`);
  }
});

test("Share saves a video, with progress, and cancels one", async (t) => {
  const page = await stage.open(t, `#${earth}`);
  await web.press(page, "Share", "Save a video", "30 s", "Save as MP4");
  await page.getByText(/Drawn \d+ of 900 frames/).waitFor();
  await web.assertAccessible(page);
  await web.press(page, "Cancel");
  await stopsDrawing();

  // Fewer and smaller frames, for the test's sake.
  await page.route("**/clip.mp4*", (route) => route.continue({ url: `${route.request().url()}&fps=1&width=64&height=64` }));
  const [download] = await Promise.all([page.waitForEvent("download"), web.press(page, "5 s", "Save as MP4")]);
  const file = await download.path();
  assert.equal(probe(file).times.length, 5);
  assert.ok(psnrDb(frameOf(file, 0), frameOf(file, 4)) < 30, "the clock runs");
});
