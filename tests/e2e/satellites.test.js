import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, test } from "node:test";
import { promisify } from "node:util";

import { binary, startServer } from "./harness/server.js";
import { until } from "./harness/until.js";

const epoch = new Date().toISOString().slice(0, -1);
const heading = "OBJECT_NAME,EPOCH,MEAN_MOTION,ECCENTRICITY,INCLINATION,RA_OF_ASC_NODE,ARG_OF_PERICENTER,MEAN_ANOMALY,NORAD_CAT_ID,BSTAR\n";
const row = (name, number, anomaly = 30) => `${name},${epoch},15.5,0.001,51.6,10,20,${anomaly},${number},0.0001\n`;

async function scratch(t) {
  const folder = await mkdtemp(join(tmpdir(), "orrery-satellites-"));
  t.after(() => rm(folder, { recursive: true }));
  return folder;
}

async function started(t, args) {
  const server = await startServer({ args, env: { no_proxy: "127.0.0.1" } });
  t.after(() => server.stop());
  return server;
}

const best = async (server, q) => (await server.json("api/search", { q })).results[0];

describe("--satellites", () => {
  test("an address is asked once, and its copy serves a restart", async (t) => {
    let requests = 0;
    const service = createServer((_, response) => {
      ++requests;
      response.end(heading + row("ISS (ZARYA)", 25544) + row("KRYPTONSAT", 100001));
    }).listen(0, "127.0.0.1");
    await once(service, "listening");
    t.after(() => service.close());
    const args = ["--satellites", `http://127.0.0.1:${service.address().port}/gp.php`, "--state-dir", await scratch(t)];

    const first = await started(t, args);
    await until("the download", async () => (await best(first, "kryptonsat"))?.id === "sat:100001");
    assert.equal((await best(first, "ISS")).detail, "Space station");
    assert.equal(await first.stop("SIGTERM"), 0);

    const second = await started(t, args);
    const { objects } = await second.json("api/view", { view: "kryptonsat" });
    assert.ok(objects.some(({ id }) => id === "sat:100001"));
    assert.equal(requests, 1);
  });

  test("a file is read again, a bad edit loses nothing, and snapshots follow", async (t) => {
    const file = join(await scratch(t), "orbits.csv");
    await writeFile(file, heading + row("KRYPTONSAT", 100001));
    const server = await started(t, ["--satellites", file]);
    const query = new URLSearchParams({ view: `sat:100001;t=${epoch}Z`, width: 64, height: 64 });
    const picture = async () => Buffer.from(await (await fetch(`${server.url}snapshot.png?${query}`)).arrayBuffer());
    const before = await picture();

    await writeFile(file, `${heading}${row("KRYPTONSAT", 100001, 200)}BROKEN,1\n`);
    await until("the warning", () => server.log().includes("line 3"));
    assert.ok(before.equals(await picture()));
    await assert.rejects(promisify(execFile)(binary, ["snapshot", "earth", "-o", `${file}.png`, "--satellites", file]), {
      code: 2,
      stderr: /orbits\.csv: line 3: has 2 columns/,
    });

    await writeFile(file, heading + row("KRYPTONSAT", 100001, 200));
    await until("another picture", async () => !before.equals(await picture()));
  });
});
