// The address, Share and Back give what the person saw, and the present stays the present.
import assert from "node:assert/strict";
import { describe, test } from "node:test";

import * as web from "./harness/browser.js";
import { giveName, startClass } from "./harness/class.js";
import { earth, setStage } from "./harness/stage.js";
import { until } from "./harness/until.js";

const stage = await setStage();
const linkOf = (address) => decodeURIComponent(new URL(address).hash.slice(1));
const daysOf = (link) => Number(/;t=(-?[\d.]+)jd/.exec(link)?.[1]);
const targetIs = (page, name) => web.statusOf(page, ({ target }) => target?.name === name);

async function open(t, address, options) {
  const page = await stage.open(t, address, options);
  await web.button(page, "Share").waitFor();
  return page;
}

async function reload(page) {
  page.received.length = page.sent.length = 0;
  await page.reload();
  return (await until("a hello", () => page.sent.find(({ type }) => type === "hello"))).view;
}

async function choose(page, text) {
  await web.press(page, "Search");
  await page.getByRole("combobox").fill(text);
  await page
    .getByRole("option", { name: new RegExp(`^${text}`) })
    .first()
    .click();
}

describe("the present", () => {
  for (const link of ["saturn", "globe/earth;spin=0"]) {
    test(`${link} is still now after a change, a reload and a restart`, async (t) => {
      const page = await open(t, `#${link}`);
      await web.press(page, "Zoom in");
      await until("a written address", () => page.url().includes("@"));
      assert.match(await reload(page), /;t=now/);
      await web.statusOf(page, ({ clock }) => clock.live);
      await stage.restart("SIGKILL", () => (page.received.length = 0));
      await web.statusOf(page, ({ clock }) => clock.live);
      assert.equal(await web.button(page, "Back to now").count(), 0);
    });

    test(`${link} at another time is marked, and one tap brings it back`, async (t) => {
      const page = await open(t, `#${link};t=2024-04-08;time:rate=3600`, web.phone);
      await page.locator(".other-time", { hasText: "2024" }).waitFor();
      await web.assertAccessible(page);
      await web.press(page, "Back to now");
      const { clock } = await web.statusOf(page, ({ clock: { live } }) => live);
      assert.deepEqual([clock.rate, clock.paused], [1, false]);
      await page.locator(".other-time").waitFor({ state: "detached" });
    });
  }

  test("a class that shows now still does after a restart", async (t) => {
    const teacher = await open(t, "#mars");
    await startClass(teacher);
    const pupil = await giveName(await stage.open(t, await teacher.getByLabel("The link").inputValue()), "Sam");
    await web.statusOf(pupil, ({ clock }) => clock.live);
    await stage.restart("SIGKILL", () => (pupil.received.length = 0));
    await web.statusOf(pupil, ({ clock, target }) => clock.live && target.name === "Mars");
  });

  test("a day later is the same hour on the clock that is shown, whose zone is named", async (t) => {
    const page = await open(t, "#mars;t=2025-03-29T20:00Z;time:pause", { timezoneId: "Europe/Paris" });
    await web.press(page, /^Date and time/, "Forward one day");
    await web.button(page, /^Date and time.*30 Mar 2025, 21:00:00/).waitFor();
    await web.press(page, "Pick a date");
    await page.getByText("Europe/Paris, UTC+2").waitFor();
  });
});

describe("the address", () => {
  test("follows a clock that runs untouched, and a reload opens the newest view", async (t) => {
    const page = await open(t, "#earth;t=9000;time:rate=86400");
    await until("an address a fortnight on", () => daysOf(linkOf(page.url())) > 9012);
    const { link } = await web.latest(page, "state", (state) => daysOf(state.link) > daysOf(linkOf(page.url())));
    assert.ok(daysOf(await reload(page)) >= daysOf(link));
  });

  test("has one entry for each journey, from the moment that it starts", async (t) => {
    const page = await open(t, `#${earth}`);
    const entries = await page.evaluate(() => history.length);
    for (const name of ["Mars", "Saturn"]) {
      await choose(page, name);
      await until(`${name} in the address`, () => page.url().includes(`#sun/${name.toLowerCase()}@`));
    }
    assert.match(await reload(page), /^sun\/saturn@/);
    await targetIs(page, "Saturn");
    assert.equal(await page.evaluate(() => history.length), entries + 2);
    for (const name of ["Mars", "Earth"]) {
      await page.goBack();
      await targetIs(page, name);
    }
    await page.goForward();
    await targetIs(page, "Mars");
  });

  test("of a desktop's Saturn shows all of the rings on a phone", async (t) => {
    const { link } = await stage.server.json("api/view", { view: "saturn;t=9000;time:pause" });
    const page = await open(t, `#${link}`, web.phone);
    const { objects } = await stage.view(page, (await web.latest(page, "state")).link);
    assert.ok(objects.find(({ id }) => id === "sun/saturn").radius * 2.27 < web.phone.viewport.width / 2);
  });
});

describe("Share", () => {
  test("copies and saves the view of the press, in the screen's shape", async (t) => {
    const permissions = ["clipboard-read", "clipboard-write"];
    const page = await open(t, "#earth;t=9000;time:rate=86400", { permissions });
    await web.press(page, "Share");
    await page.getByAltText("Preview of the picture").waitFor();
    const opened = daysOf((await web.latest(page, "links")).fixed);
    const { link } = await web.latest(page, "state", (state) => daysOf(state.link) > opened + 2);
    await web.press(page, "Copy link");
    await web.button(page, "Copied").waitFor();
    assert.ok(daysOf(await page.evaluate(() => navigator.clipboard.readText())) > daysOf(link));

    const before = daysOf((await web.latest(page, "links")).fixed);
    const [request] = await Promise.all([page.waitForRequest(/snapshot\.png/), web.press(page, "Save as PNG")]);
    const { view, width, height } = Object.fromEntries(new URL(request.url()).searchParams);
    assert.ok(daysOf(view) > before);
    assert.deepEqual({ width: Number(width), height: Number(height) }, web.desktop.viewport);
  });

  test("offers a globe that is always now", async (t) => {
    const page = await open(t, "#globe/mars;t=9000");
    await web.press(page, "Share", "Always now");
    await until("the link", async () => /globe\/mars;t=now/.test(await page.getByLabel("The link").inputValue()));
  });
});

describe("panels", () => {
  test("on the ground, a search result is looked at from there until Go is pressed", async (t) => {
    const page = await open(t, "#earth/paris;t=9000;time:pause");
    for (const name of ["Jupiter", "Crux", "Moon"]) {
      await choose(page, name);
      assert.equal((await targetIs(page, name)).landed, true);
    }
    await web.press(page, "Go");
    await web.statusOf(page, ({ landed }) => !landed);
  });

  test("Facts asks again after an outage, and never keeps one body's under another's name", async (t) => {
    const page = await open(t, `#${earth}`);
    await page.route(/api\/facts/, (route) => route.abort());
    await web.press(page, /^Facts/);
    await page.getByRole("alert").getByText("cannot be reached").waitFor();
    await page.unrouteAll();
    await page.locator(".facts").waitFor();

    await page.route(/api\/(facts|observe)/, () => undefined);
    await page.keyboard.press("1");
    await page.getByRole("heading", { name: "Moon" }).waitFor();
    assert.equal(await page.locator(".facts").count(), 0);
  });
});
