import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { describe, test } from "node:test";

import * as web from "./harness/browser.js";
import { earth, setStage } from "./harness/stage.js";
import { until } from "./harness/until.js";

const stage = await setStage();

/** Waits until the settled view has a body in its middle, at least so many pixels in radius. */
function arrivedAt(page, id, leastRadius = 20) {
  const { width, height } = page.viewportSize();
  let asked;
  return until(`arrival at ${id}`, async () => {
    const { link } = await web.latest(page, "state");
    if (link === asked) return false;
    const body = (await stage.view(page, (asked = link))).objects.find((object) => object.id === id);
    return body?.radius > leastRadius && Math.hypot(body.x - width / 2, body.y - height / 2) < 5;
  });
}

/** Presses Tab until the button has the focus, then Enter. */
async function pressByKeyboard(page, name) {
  const target = web.button(page, name);
  await until(`the focus on ${name}`, async () => {
    if (await target.evaluate((element) => element === document.activeElement)) return true;
    await page.keyboard.press("Tab");
    return false;
  });
  await page.keyboard.press("Enter");
}

async function searchByPointer(page, text, result, action) {
  await web.press(page, "Search");
  await page.getByRole("combobox").fill(text);
  await page.getByRole("option", { name: result }).first()[action]();
}

async function searchByKeyboard(page, text) {
  await page.keyboard.press("Control+k");
  await page.getByRole("combobox").waitFor();
  await page.keyboard.type(text);
  await page.keyboard.press("Enter");
}

const ways = {
  mouse: { screen: web.desktop, press: web.press, search: (...what) => searchByPointer(...what, "click") },
  touch: { screen: web.phone, press: web.press, search: (...what) => searchByPointer(...what, "tap") },
  keyboard: { screen: web.desktop, press: pressByKeyboard, search: searchByKeyboard },
};

async function openReady(t, address, options) {
  const page = await stage.open(t, address, options);
  await web.button(page, "Search").waitFor();
  return page;
}

describe("finding your way", () => {
  for (const [way, { screen, press, search }] of Object.entries(ways)) {
    test(`find Saturn, land on the Moon and send the view to a friend, by ${way}`, async (t) => {
      const page = await openReady(t, `${web.insecure(stage.server.url)}#${earth}`, screen);
      await search(page, "satrun", /^Saturn/);
      await arrivedAt(page, "sun/saturn");
      await search(page, "moon", /^Moon/);
      await arrivedAt(page, "sun/earth/moon");
      await press(page, "Land");
      await web.latest(page, "state", ({ link }) => /;s=\w*L/.test(link));
      await web.settled(page);

      await press(page, "Share");
      await web.latest(page, "links");
      await press(page, "Copy link");
      await web.button(page, "Copied").waitFor();
      const link = await page.getByLabel("The link").inputValue();
      const friend = await openReady(t, link, screen);
      assert.equal((await web.statusOf(friend, ({ landed }) => landed)).target.id, "sun/earth/moon");
      await web.settled(friend);
      assert.ok(web.difference(await web.thumbnail(page), await web.thumbnail(friend)) < 1);
      await press(friend, "Take off");
      await web.statusOf(friend, ({ landed }) => !landed);
    });
  }

  test("a tap picks, the crosshair names, a double tap goes there and a pinch zooms", async (t) => {
    const link = "sun/earth@66,0,1.6Gm;t=9233.00000jd;time:pause";
    const page = await openReady(t, `#${link}`, { ...web.desktop, hasTouch: true, deviceScaleFactor: 1.25 });
    const moon = (await stage.view(page, link)).objects.find(({ id }) => id === "sun/earth/moon");
    await page.touchscreen.tap(moon.x, moon.y);
    await web.statusOf(page, ({ target }) => target.name === "Moon");
    await web.press(page, "What is that?");
    await page.getByLabel("Under the crosshair").getByText("Earth").waitFor();
    await page.mouse.dblclick(moon.x, moon.y);
    await arrivedAt(page, "sun/earth/moon");

    const radius = async () =>
      (await stage.view(page, (await web.latest(page, "state")).link)).objects.find(({ id }) => id === moon.id).radius;
    const before = await radius();
    const touch = await web.touchScreen(page);
    await touch("touchStart", [
      [350, 260],
      [450, 260],
    ]);
    await touch("touchMove", [
      [300, 260],
      [500, 260],
    ]);
    await touch("touchEnd");
    await until("a larger Moon", async () => (await radius()) > before * 1.3);
  });

  test("a held key is let go when the window loses the focus", async (t) => {
    const page = await openReady(t, `#${earth}`);
    await page.keyboard.down("ArrowLeft");
    await web.painted(page, ({ still }) => !still);
    await page.evaluate(() => dispatchEvent(new Event("blur")));
    await web.latest(page, "state", ({ link }) => link !== page.received.find(({ type }) => type === "state").link);
    await web.painted(page, ({ still }) => still);
  });

  test("the clock ticks in the viewer's zone, and the picker reaches 763 BC", async (t) => {
    const page = await openReady(t, `#${earth}`, { timezoneId: "Asia/Tokyo" });
    const clock = web.button(page, /^Date and time/);
    assert.match(await clock.textContent(), /12 Apr 2025, 21:00:00Past · Paused/);
    await page.keyboard.press(" ");
    await until("a tick", async () => /21:00:(?!00)\d\dPast · Normal speed/.test(await clock.textContent()));
    await web.press(page, "Pause", /^Date and time/, "Forward one month", "UTC", "Pick a date");
    await until("May", async () => /12 May 2025, 12:0/.test(await clock.textContent()));

    for (const [label, text] of Object.entries({ Day: "31", Year: "763", Time: "12:00" })) {
      await page.locator("form").getByLabel(label, { exact: true }).fill(text);
    }
    await page.getByLabel("Month", { exact: true }).selectOption("June");
    await page.getByLabel("Era").selectOption("BC");
    await web.press(page, "Go to this date");
    assert.equal(await page.getByRole("alert").textContent(), "June 763 BC has no day 31.");
    await page.getByLabel("Day", { exact: true }).fill("15");
    await web.press(page, "Go to this date");
    await web.statusOf(page, ({ clock: { t: days } }) => days === -1_008_642);
    await until("the old calendar's name", async () => (await clock.textContent()).includes("15 Jun 763 BC (Julian)"));
  });

  test("a link pasted into an open tab applies all of itself, and v hides the panels", async (t) => {
    const page = await openReady(t, `#${earth};s=ao`);
    await web.statusOf(page, ({ layers }) => !layers.figures && !layers.orbits);
    await page.goto(`${stage.server.url}#mars;s=e`);
    const { layers } = await web.statusOf(page, ({ target }) => target.name === "Mars");
    assert.deepEqual([layers.figures, layers.orbits, layers.equatorialGrid], [true, true, true]);
    await page.getByRole("img", { name: /Mars/ }).waitFor();

    await page.keyboard.press("v");
    await web.button(page, "Search").waitFor({ state: "detached" });
    await page.mouse.move(200, 200);
    await web.press(page, "Show the panels");
    await web.button(page, "Search").waitFor();
  });

  test("Share saves a PNG of the chosen size, and its snippet shows a picture", async (t) => {
    const page = await openReady(t, `#${earth}`);
    await web.press(page, "Share");
    await page.getByLabel("Width").fill("300");
    await page.getByLabel("Height").fill("200");
    const [download] = await Promise.all([page.waitForEvent("download"), web.press(page, "Save as PNG")]);
    const png = await readFile(await download.path());
    assert.deepEqual([png.toString("latin1", 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)], ["PNG", 300, 200]);

    await web.press(page, "Always now");
    const snippet = await page.getByLabel("The HTML").inputValue();
    assert.match(snippet, /t=now/);
    await page.setContent(snippet);
    assert.equal(await page.locator("img").evaluate((image) => image.naturalWidth), 300);
  });

  test("Jupiter is looked at from a town, and shared as tonight's picture and as a link for a chat", async (t) => {
    const page = await openReady(t, `${web.insecure(stage.server.url)}#earth/luxor;t=2027-02-10T22:00:00Z;time:pause`);
    await web.press(page, "Search");
    await page.getByRole("combobox").fill("jupiter");
    await page.getByRole("heading", { name: "Jupiter" }).waitFor();
    await web.press(page, "Look at it from here");
    await arrivedAt(page, "sun/jupiter", 0);
    await page.getByText("From the ground · tracking").waitFor();
    // Jupiter is at opposition, and so underfoot at noon.
    await web.press(page, /^Date and time/, ...Array(12).fill("Forward one hour"));
    await page.getByText("Below the horizon").waitFor();

    await web.press(page, "Share");
    await web.latest(page, "links");
    await web.press(page, "Tonight");
    assert.match(await page.getByLabel("The HTML").inputValue(), /@25\.\d+,32\..*t=tonight.*alt="Jupiter tonight/);
    const chatLink = await page.getByLabel("The chat link").inputValue();
    assert.match(chatLink, /\/share\?view=sun\/jupiter@/);
    const friend = await openReady(t, chatLink);
    await web.statusOf(friend, ({ target, landed, tracking }) => target.name === "Jupiter" && landed && tracking);
  });

  test("every panel fits a phone and passes axe", async (t) => {
    const page = await stage.open(t, `about#${earth}`, web.phone);
    await page.getByText("Hipparcos").first().waitFor();
    const panels = [
      [],
      ["Search"],
      ["Layers"],
      ["Share"],
      ["Menu"],
      ["Menu", "Controls and keys"],
      [/^Facts/],
      [/^Date and time/],
      ["Earth"],
    ];
    for (const names of panels) {
      await web.press(page, ...names);
      await page.locator(".sheet-body > *").first().waitFor();
      await web.assertAccessible(page);
      assert.ok(
        await page.locator(".sheet-body").evaluate((body) => body.scrollWidth <= body.clientWidth),
        String(names),
      );
      await page.keyboard.press("Escape");
    }
  });
});
