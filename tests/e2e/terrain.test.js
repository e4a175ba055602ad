// Tiles that GDAL made, from a folder and from a service on loopback.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { mkdir, mkdtemp, readdir, readFile, rm, stat, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

import { startServer } from "./harness/server.js";

const run = promisify(execFile);
const makeTiles = fileURLToPath(new URL("../../data/tools/make-tiles", import.meta.url));
let folder;
const inFolder = (...parts) => join(folder, ...parts);

/** A GeoTIFF of one value in each band, from 2 to 3 degrees east and 48 to 49 north. */
const patchOfFrance = (name, type, values) =>
  run("gdal_create", [
    ...`-outsize 300 300 -a_srs EPSG:4326 -a_ullr 2 49 3 48 -ot ${type} -bands ${values.length}`.split(" "),
    ...values.flatMap((value) => ["-burn", String(value)]),
    inFolder(name),
  ]);

async function colourAt(server, view) {
  const query = new URLSearchParams({ view: `${view};t=2025-06-10T12:00Z;atmosphere=0;s=alpoU`, width: 64, height: 64 });
  const response = await fetch(`${server.url}snapshot.png?${query}`);
  if (!response.ok) assert.fail(await response.text());
  await writeFile(inFolder("shot.png"), Buffer.from(await response.arrayBuffer()));
  const { stdout } = await run("gdallocationinfo", ["-valonly", inFolder("shot.png"), "32", "20"]);
  return stdout.trim().split("\n").map(Number);
}
const isMagenta = ([red, green, blue]) => red > 2 * green + 50 && blue > 2 * green + 50;
const heightAt = async (server, lat, lng) => (await server.json("api/ground", { body: "earth", lat, lng })).heightM;

before(async () => {
  folder = await mkdtemp(join(tmpdir(), "orrery-tiles-"));
  await patchOfFrance("magenta.tif", "Byte", [200, 0, 200]);
  await patchOfFrance("heights.tif", "Float32", [1234.5]);
  // 3000 m, in Terrarium's encoding.
  await patchOfFrance("terrarium.tif", "Byte", [139, 184, 0]);
});
after(() => rm(folder, { recursive: true }));

test("make-tiles turns GeoTIFFs into ground", async (t) => {
  const data = ["--data", inFolder("own")];
  await run(makeTiles, ["colour", inFolder("magenta.tif"), ...data, "--credit", "Krypton Survey"]);
  await run(makeTiles, ["heights", inFolder("heights.tif"), ...data]);
  const server = await startServer({ args: data });
  t.after(() => server.stop());

  assert.ok(Math.abs((await heightAt(server, 48.86, 2.35)) - 1234.5) < 3);
  assert.ok(Math.abs((await heightAt(server, 39.74, -104.99)) - 1609) < 60, "Denver keeps its height");
  assert.ok(isMagenta(await colourAt(server, "earth@48.5,2.5,20km")));
  assert.ok(!isMagenta(await colourAt(server, "earth@48.5,3.5,20km")));
  const { labels } = await server.json("api/view", { view: "earth@48.5,2.5,20km" });
  assert.ok(labels.some(({ text }) => text === "Krypton Survey"));
  assert.doesNotMatch(server.log(), /tile left out/);

  for (const [query, status] of [["body=krypton&lat=0&lng=0", 404], ["body=sun&lat=0&lng=0", 400], ["lat=91&lng=0", 400], ["lat=1", 400], ["lat=nan&lng=0", 400]])
    assert.equal((await fetch(`${server.url}api/ground?${query}`)).status, status, query);
});

test("an XYZ service is cached on disk, and the shipped map shows while it is down", async (t) => {
  for (const name of ["magenta", "terrarium"])
    await run("gdal2tiles.py", [..."-q --xyz -w none -r near -z 0-9".split(" "), inFolder(`${name}.tif`), inFolder("web", name)]);
  let asked = 0;
  let isDown = false;
  const service = createServer(async (request, response) => {
    asked++;
    const tile = await readFile(inFolder("web", request.url.split("?")[0])).catch(() => undefined);
    response.writeHead(isDown ? 503 : tile ? 200 : 404).end(isDown ? "" : tile);
  }).listen(0, "127.0.0.1");
  await once(service, "listening");
  t.after(() => service.close());

  const source = (name) => ({
    url: `http://127.0.0.1:${service.address().port}/${name}/{z}/{x}/{y}.png?key=hush`,
    maxZoom: 9,
    credit: "Krypton Survey",
  });
  await mkdir(inFolder("remote"));
  await writeFile(inFolder("remote", "earth.json"), JSON.stringify({ tiles: { colour: source("magenta"), heights: source("terrarium") } }));
  const start = async (state) => {
    const server = await startServer({ args: ["--data", inFolder("remote"), "--state-dir", inFolder(state), "--tile-cache", "1"] });
    t.after(() => server.stop());
    return server;
  };

  const first = await start("state");
  // From 500 m above the shipped ground the camera would be inside this plateau.
  assert.ok(isMagenta(await colourAt(first, "earth@48.5,2.5,500m")));
  assert.ok(Math.abs((await heightAt(first, 48.86, 2.35)) - 3000) < 3);
  assert.ok(!isMagenta(await colourAt(first, "earth@40,-100,20km")));
  assert.doesNotMatch(first.log(), /hush/);
  const files = await readdir(inFolder("state", "tiles"));
  const sizes = await Promise.all(files.map(async (file) => (await stat(inFolder("state", "tiles", file))).size));
  assert.ok(files.length > 0 && sizes.reduce((sum, size) => sum + size) <= 2 ** 20);

  isDown = true;
  assert.ok(isMagenta(await colourAt(await start("state"), "earth@48.5,2.5,500m")), "from the disk");
  asked = 0;
  const bare = await start("other-state");
  assert.ok(!isMagenta(await colourAt(bare, "earth@48.5,2.5,500m")));
  assert.ok((await heightAt(bare, 48.86, 2.35)) < 150);
  assert.ok(asked <= 16, `a service that is down was asked ${asked} times`);
  assert.equal(bare.log().match(/tile service down/g).length, 2);
});
