import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { describe, test } from "node:test";
import { fileURLToPath } from "node:url";

import * as web from "./harness/browser.js";
import { startServer } from "./harness/server.js";
import { setStage } from "./harness/stage.js";
import { until } from "./harness/until.js";
import { Viewer } from "./harness/viewer.js";

const ownFile = (name) => fileURLToPath(new URL(`../../data/city/${name}.json`, import.meta.url));
const stage = await setStage({ args: ["--city", ownFile("city"), "--navigator", ownFile("navigator")] });

const plot = (x, size) => ({ x, y: x, width: size, depth: size });
const village = JSON.stringify({
  kind: "codegraph.city/1",
  corpus: { name: "village" },
  conventions: { arrowAttachment: "roof", heightAxis: "y", groundPlane: "xz" },
  bindings: [],
  districts: [{ id: "green", bounds: plot(0, 20) }],
  buildings: [
    { id: "<b>hall", district: "green", height: 6, footprint: plot(0, 8), position: plot(6), metrics: { loc: null } },
  ],
  arrows: [],
  layout: {},
  bounds: plot(0, 20),
});

const ask = (route, options) => fetch(new URL(route, stage.server.url), options);

describe("the code city", () => {
  test("serves its files as codegraph does, and refuses a wrong upload or a missing city", async () => {
    const bytes = await readFile(ownFile("navigator"));
    assert.deepEqual(Buffer.from(await (await ask("navigator.json")).arrayBuffer()), bytes);
    const { headers } = await ask("navigator.json", { method: "HEAD" });
    assert.deepEqual(
      ["content-type", "content-length", "cache-control"].map((name) => headers.get(name)),
      ["application/json", String(bytes.length), "no-store"],
    );
    const put = await ask("city.json", { method: "PUT" });
    assert.deepEqual([put.status, put.headers.get("allow")], [405, "GET, HEAD"]);

    const refused = await ask("api/city/files", { method: "POST", body: '{"a":1}\n{"a":2}\n' });
    assert.equal(refused.status, 400);
    assert.match((await refused.json()).detail, /model\.jsonl.*codegraph city/);
    assert.equal((await ask("snapshot.png?view=city;city=0123456789abcdef")).status, 404);
  });

  test("a class follows its teacher round an uploaded city", async (t) => {
    const { code: room, token } = await (await ask("api/rooms", { method: "POST" })).json();
    const { hash } = await (await ask(`api/city/files?room=${room}`, { method: "POST", body: village })).json();
    const teacher = await Viewer.connect(stage.server, { room, token, view: `city;city=${hash}` });
    await teacher.next("frame");
    const pupil = await Viewer.connect(stage.server, { room, name: "pupil" });
    t.after(() => [teacher, pupil].forEach((viewer) => viewer.close()));
    const before = await pupil.next("state", ({ link }) => link.includes(hash));
    const seq = teacher.input("drag", { dx: 40, dy: 0 });
    await pupil.next("frame", (frame) => frame.seq === seq);
    await pupil.next("state", ({ link }) => link.includes(hash) && link !== before.link);
  });

  test("--no-uploads refuses a city and says why", async (t) => {
    const server = await startServer({ args: ["--no-uploads"] });
    t.after(() => server.stop());
    const refused = await fetch(`${server.url}api/city/files`, { method: "POST", body: village });
    assert.equal(refused.status, 403);
    assert.match((await refused.json()).detail, /--no-uploads/);
  });

  test("a reviewer finds a file in the navigator, follows a dependency and marks a cycle", async (t) => {
    const page = await stage.open(t);
    await web.press(page, "Navigator");
    await page.getByLabel("Search the code").fill("BLOCK_MESH.cpp");
    await web.press(page, /^block_mesh\.cpp/);
    await web.statusOf(page, ({ selection }) => selection?.id === "file:orrery/render/picture/block_mesh.cpp");
    const rows = page.getByRole("region", { name: "Dependencies" });
    await rows.getByText("orrery/render/picture/block_mesh.cpp:1").last().waitFor();
    await rows.getByRole("button", { name: "block_mesh.hpp" }).click();
    await web.latest(page, "state", ({ link }) => link.includes("block_mesh.hpp"));
    await web.assertAccessible(page);

    await web.press(page, "Cycles");
    await page.getByRole("button", { name: /% tangled/ }).first().click();
    await web.latest(page, "state", ({ link }) => link.includes(";cycle=module-1"));
    await page.getByText("cut", { exact: true }).first().waitFor();

    await web.press(page, "Share");
    await web.latest(page, "links");
    assert.equal(await page.getByText("may forget these files").count(), 0);
    const colleague = await stage.open(t, await page.getByLabel("The link").inputValue());
    await colleague.getByText(/ in \w+ → /).first().waitFor();
  });

  test("a city dropped on the page opens", async (t) => {
    const page = await stage.open(t);
    const own = await web.statusOf(page, (status) => status.city?.hash);
    await page.getByRole("button", { name: "Navigator" }).waitFor();
    const dataTransfer = await page.evaluateHandle((text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "village.json"));
      return transfer;
    }, village);
    await page.dispatchEvent("body", "drop", { dataTransfer });
    await web.statusOf(page, (status) => status.city?.hash && status.city.hash !== own.city.hash);
  });

  test("a city from ?src= is hovered and clicked, and comes back after a restart", async (t) => {
    const page = await stage.open(t, "about:blank");
    await page.route("**/village.json", (route) => route.fulfill({ body: `\ufeff${village}` }));
    await page.goto(`${stage.server.url}?src=absent.json`);
    assert.match(await page.getByRole("alert").textContent(), /absent\.json did not open.*404/i);
    assert.equal((await web.statusOf(page)).city, undefined);

    await page.goto(`${stage.server.url}?src=village.json`);
    const { city } = await web.statusOf(page, (status) => status.city?.name === "village");
    const { objects } = await stage.view(page, `city;city=${city.hash}`);
    const { x, y } = objects.find(({ id }) => id === "<b>hall");
    await page.mouse.move(x, y);
    assert.match(await page.getByRole("tooltip").textContent(), /<b>hall.*locunmeasured/);
    await page.mouse.click(x, y);
    await page.getByRole("region", { name: "Selection" }).getByText("unmeasured").waitFor();
    await until("the address", () => new RegExp(`\\?src=village.json#city@.*city=${city.hash}.*sel=`).test(page.url()));

    await stage.restart("SIGKILL", () => (page.received.length = 0));
    await web.statusOf(page, (status) => status.city?.hash === city.hash && status.selection?.id === "<b>hall");

    await page.goto(`${stage.server.url}#city;city=${city.hash}`);
    await web.press(page, "Share");
    await page.getByText("may forget these files").waitFor();
  });
});
