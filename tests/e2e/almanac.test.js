import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { describe, test } from "node:test";

import * as web from "./harness/browser.js";
import { binary } from "./harness/server.js";
import { setStage } from "./harness/stage.js";

const stage = await setStage();
const sheet = (page) => page.getByRole("dialog");
const shows = (page, text) => sheet(page).getByText(text).first().waitFor();

async function choosePlace(page, name) {
  await page.getByRole("combobox").fill(name);
  await page.getByRole("option", { name: new RegExp(`^${name}`) }).first().click();
}

describe("the almanac", () => {
  test("a night in Edinburgh and an eclipse in Luxor, on a phone", async (t) => {
    const page = await stage.open(t, "", web.phone);
    await web.press(page, "Tonight's sky");
    await choosePlace(page, "Edinburgh");
    await page.getByLabel("Date").fill("2027-01-16");
    await shows(page, /^Edinburgh.* Sat 16 Jan 2027/);
    await shows(page, "Europe/London");
    await web.button(page, /^16:1\d Sunset/).waitFor();
    await web.assertAccessible(page);
    await web.press(page, /^Saturn By eye/);
    await web.statusOf(page, ({ target, landed, belowHorizon }) => target.name === "Saturn" && landed && !belowHorizon);

    await web.press(page, /^Change the place/);
    await choosePlace(page, "Luxor");
    await page.getByLabel("Date").fill("2027-08-02");
    await web.press(page, "Coming events", /^Total eclipse of the Sun/);
    await web.button(page, /^13:02:\d\d Totality begins/).waitFor();
    await shows(page, "Never look at the Sun");
    await web.assertAccessible(page);
    await web.statusOf(page, ({ target, place }) => target.name === "Sun" && place?.timeZone === "Africa/Cairo");

    await page.reload();
    await web.press(page, "My sky now");
    await web.statusOf(page, ({ clock, place }) => clock.live && place?.timeZone === "Europe/London");
  });

  for (const [name, link] of Object.entries({
    "the Earth": "earth@25.7,32.64,9Mm",
    "the globe": "globe/earth@25.7,32.64;spin=0",
  })) {
    test(`a tap on ${name} gives the eclipse's times there`, async (t) => {
      const page = await stage.open(t, `#${link};t=2027-08-02T10:00Z;eclipsePath=1;time:pause`);
      await web.button(page, "Menu").waitFor();
      await page.mouse.click(400, 260);
      await web.button(page, /^13:0\d:\d\d Totality begins/).waitFor();
    });
  }

  test("a search finds events, and the facts lead to a rising", async (t) => {
    const page = await stage.open(t, "#jupiter;from=earth/edinburgh;t=2027-01-16T15:00Z;time:pause");
    await web.press(page, /^Facts about/);
    await shows(page, /below the horizon, and rises at 18:4/);
    await web.assertAccessible(page);
    await web.press(page, "Go to then");
    await web.statusOf(page, ({ clock }) => Math.abs(clock.t - 9877.283) < 0.003);

    await web.press(page, "Search");
    await page.getByRole("combobox").fill("full moon");
    await page.keyboard.press("Enter");
    await web.statusOf(page, ({ target }) => target.name === "Moon");
  });

  test("night mode is there before the panels, after a reload", async (t) => {
    const page = await stage.open(t);
    await web.press(page, "Menu");
    await page.getByRole("switch", { name: "Red night mode" }).click();
    await page.route("**/assets/start-*", (route) => route.abort());
    await page.reload();
    await page.locator("html.night-mode").waitFor({ state: "attached" });
  });

  test("every event's link shows its subject, at its time", async () => {
    const query = { at: "earth/london", kinds: "all", from: "2025-03-01", to: "2025-04-01" };
    const { events } = await stage.server.json("api/events", query);
    const oneOfEach = new Map(events.map((event) => [event.kind, event]));
    assert.ok(oneOfEach.size >= 20);
    for (const { kind, link, utc, targets } of oneOfEach.values()) {
      const view = await stage.server.json("api/view", { view: link, width: 640, height: 360 });
      assert.ok(Math.abs(Date.parse(view.utc) - Date.parse(utc)) <= (kind === "occultation" ? 30_000 : 0), link);
      if (["equinox", "dusk", "dawn", "rise", "set"].includes(kind)) continue;
      assert.ok(view.objects.some(({ id, hidden }) => targets.includes(id) && !hidden), link);
    }
  });

  test("the calendar and the command list what the route does", async () => {
    const query = { at: "luxor", from: "2027-01-01", to: "2028-01-01" };
    const { events } = await stage.server.json("api/events", query);
    const response = await fetch(`${stage.server.url}events.ics?${new URLSearchParams(query)}`);
    const calendar = (await response.text()).replaceAll("\r\n ", "");
    assert.equal(new Set(calendar.match(/^UID:.*/gm)).size, events.length);
    assert.ok(calendar.includes(`URL:${stage.server.url}#`));

    const options = Object.entries(query).flatMap(([name, value]) => [`--${name}`, value]);
    const run = (...more) => spawnSync(binary, ["almanac", ...options, ...more], { encoding: "utf8" });
    assert.deepEqual(JSON.parse(run("--format", "json").stdout).events, events);
    assert.match(run().stdout, /2027-08-02 13:05 \+03:00 {2}Total eclipse of the Sun/);
    const refused = run("--at", "krypton");
    assert.deepEqual([refused.status, refused.stderr], [2, 'orrery: No place is called "krypton".\n']);
  });
});
