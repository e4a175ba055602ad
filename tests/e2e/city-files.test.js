// Opening a city's files, and the panels that show them.
import assert from "node:assert/strict";
import { describe, test } from "node:test";

import * as web from "./harness/browser.js";
import { setStage } from "./harness/stage.js";
import { until } from "./harness/until.js";

const stage = await setStage();

/** A row of packages, each with one class that uses the first `uses` others' classes. */
function project(name, { packages = 6, uses = 1, cycles = 0 } = {}) {
  const numbers = [...Array(packages).keys()];
  const packageName = (n) => `org.springframework.samples.petclinic.p${n}`;
  const [district, building] = [(n) => `java:${packageName(n)}`, (n) => `java:${packageName(n)}/Größe${n}`];
  const edges = numbers.flatMap((from) => numbers.slice(0, uses).filter((to) => to !== from).map((to) => ({ from, to })));
  const fan = (end, n) => edges.filter((edge) => edge[end] === n).length;
  const metrics = (n) => ({ fanIn: fan("to", n), fanOut: fan("from", n), instability: 0 });
  const city = {
    kind: "codegraph.city/1",
    corpus: { name },
    conventions: { arrowAttachment: "roof", heightAxis: "y", groundPlane: "xz" },
    bindings: [],
    districts: numbers.map((n) => ({ id: district(n), name: packageName(n), bounds: { x: 0, y: 16 * n, width: 12, depth: 12 } })),
    buildings: numbers.map((n) => ({
      id: building(n),
      name: `Größe${n}`,
      district: district(n),
      height: 6,
      footprint: { width: 6, depth: 6 },
      position: { x: 3, y: 16 * n + 3 },
      metrics: { loc: 700 + n },
    })),
    arrows: edges.map(({ from, to }) => ({ from: building(from), to: building(to) })),
    layout: {},
    bounds: { x: 0, y: 0, width: 12, depth: 16 * packages },
  };
  const components = Array.from({ length: cycles }, (_, rank) => ({ members: [1, 3], weight: 1000 - rank, edges: [{ from: 1, to: 3 }] }));
  const navigator = {
    kind: "codegraph.navigator/1",
    corpus: { name },
    files: [],
    nodes: numbers.flatMap((n) => [
      { name: packageName(n), id: district(n), category: "module", metrics: metrics(n) },
      { name: `Größe${n}`, id: building(n), category: "type", parent: 2 * n, metrics: metrics(n) },
    ]),
    roots: [],
    deps: [],
    reports: { cycles: [{ level: "type", components }] },
  };
  return { city, navigator };
}

async function pick(page, documents) {
  const chooser = page.waitForEvent("filechooser");
  await web.button(page, "Open a file").last().click();
  const files = Object.entries(documents).map(([name, json]) => ({
    name: `${name}.json`,
    mimeType: "application/json",
    buffer: Buffer.from(JSON.stringify(json)),
  }));
  await (await chooser).setFiles(files);
}

async function linkTo(documents) {
  let link = "#city";
  for (const [kind, json] of Object.entries(documents)) {
    const answer = await fetch(`${stage.server.url}api/city/files`, { method: "POST", body: JSON.stringify(json) });
    link += `;${kind === "city" ? "city" : "nav"}=${(await answer.json()).hash}`;
  }
  return link;
}

describe("a city's files", () => {
  test("picked with the vocabulary the two open, outlast a visit to the globe, and a remade city is seen to disagree", async (t) => {
    const page = await stage.open(t, "#city");
    await pick(page, { vocabulary: { kind: "codegraph.vocabulary/1" }, ...project("clinic") });
    const both = await web.statusOf(page, ({ city, navigator }) => city?.name === "clinic" && navigator?.name === "clinic");
    await page.getByText("city.json + navigator.json").waitFor();
    await web.latest(page, "state", ({ link }) => link.includes(both.city.hash));

    await web.press(page, "Menu", "Globe");
    await web.latest(page, "scene", ({ name }) => name === "globe");
    await web.press(page, "Menu", "Code city");
    await web.statusOf(page, ({ city, navigator }) => city?.hash === both.city.hash && navigator?.hash === both.navigator.hash);
    assert.equal(await page.getByText("disagree").count(), 0);

    await pick(page, { remade: project("clinic", { uses: 2 }).city });
    await page.getByRole("alert").getByText(/disagree: 6 types with another fan-in/).waitFor();
    await web.press(page, "Dismiss", /the open files/);
    await page.getByRole("dialog").getByText("remade.json", { exact: true }).waitFor();
    await web.assertAccessible(page);
    await web.press(page, "Close navigator.json");
    await page.getByText("The files disagree").waitFor({ state: "detached" });
  });

  test("a ?src= that hangs can be cancelled, gives way to a picked file, and times out", async (t) => {
    const page = await stage.open(t, "about:blank");
    await page.route("**/hangs.json", () => {});
    const begin = async () => {
      await page.goto(`${stage.server.url}?src=hangs.json`);
      await page.getByText("Fetching hangs.json").waitFor();
    };
    await begin();
    await web.press(page, "Cancel");
    await page.getByText("Drop a city.json").waitFor();

    await begin();
    await pick(page, { city: project("picked").city });
    await web.statusOf(page, ({ city }) => city?.name === "picked");
    assert.ok(!page.url().includes("src="));

    await page.clock.install();
    await begin();
    await page.clock.fastForward(21_000);
    await page.getByRole("alert").getByText(/hangs\.json did not open.*did not answer/i).waitFor();
  });
});

describe("a city's panels", () => {
  test("a city alone is searched, and on a phone what is chosen shows above the panel", async (t) => {
    const page = await stage.open(t, await linkTo({ city: project("clinic").city }), web.phone);
    await web.press(page, "Search");
    await page.getByLabel("Search the code").fill("GROSSE");
    await web.press(page, /^Größe4/);
    const { selection } = await web.statusOf(page, (status) => status.selection);
    await until("the building to be clear of the panel", async () => {
      const { link } = await web.latest(page, "state");
      const { y, radius } = (await stage.view(page, link)).objects.find(({ id }) => id === selection.id) ?? {};
      return link.includes("sel=") && y > 0 && y + 2 * radius < (await page.getByRole("dialog").boundingBox()).y;
    });
  });

  test("a card never shows another building's numbers, and comes by itself after an outage", async (t) => {
    const page = await stage.open(t, await linkTo({ city: project("clinic").city }), { viewport: { width: 1200, height: 600 } });
    const card = page.getByRole("region", { name: "Selection" });
    await web.press(page, "Search");
    await page.getByLabel("Search the code").fill("größe");
    await web.press(page, /^Größe1/);
    await card.getByText("701").waitFor();

    const held = [];
    await page.route("**/api/city/card*", (route) => held.push(route));
    await web.press(page, /^Größe2/);
    await card.getByRole("heading", { name: "Größe2" }).waitFor();
    await until("the request", () => held.length > 0);
    assert.equal(await card.getByText("701").count(), 0);
    await held[0].abort();
    await card.getByRole("alert").waitFor();
    await page.unroute("**/api/city/card*");
    await card.getByText("702").waitFor();
  });

  test("a cycle far down the list is shown, and packages keep the ends of their names", async (t) => {
    const page = await stage.open(t, `${await linkTo(project("clinic", { cycles: 70 }))};cycle=type-65`);
    const panel = page.getByRole("dialog", { name: "Navigator" });
    const marked = panel.getByRole("button", { name: /weight 936/, expanded: true });
    await until("the cycle to be in sight", async () => {
      const [row, whole] = [await marked.boundingBox(), await panel.boundingBox()];
      return row.y >= whole.y && row.y + row.height <= whole.y + whole.height;
    });

    await web.press(page, "Coupling");
    const ends = await panel.getByRole("button", { name: /petclinic\.p3$/ }).evaluate((button) => {
      const text = button.querySelector("bdi").getBoundingClientRect();
      const { left, right } = button.getBoundingClientRect();
      return { startShows: text.left >= left, endShows: text.right <= right };
    });
    assert.deepEqual(ends, { startShows: false, endShows: true });
  });
});
