// The page moves its last frame to the newest camera, and sets the labels itself.
import assert from "node:assert/strict";
import { describe, test } from "node:test";

import * as web from "./harness/browser.js";
import { giveName, linkOf, startClass } from "./harness/class.js";
import { asIfWithGpu, holdFrames, luma, psnr, readyToWarp, releaseFrames, warped, withHeldFrames } from "./harness/holding.js";
import { earth, setStage } from "./harness/stage.js";
import { until } from "./harness/until.js";

const stage = await setStage();
const viewport = { width: 640, height: 360 };
const orion = "earth/paris;t=2027-01-16T21:00:00Z;look=180,30;fov=70;time:pause";

async function drag(page, dx) {
  await page.mouse.move(320, 180);
  await page.mouse.down();
  await page.mouse.move(320 + dx, 180, { steps: 3 });
  await page.mouse.up();
}

const label = (page, text) => page.locator(".label").getByText(text, { exact: true });

/** How far a star's name starts from where the server says the star is, in the view that the page has steered to. */
async function astray(page, text, id) {
  const star = (await stage.view(page, await linkOf(page))).objects.find((object) => object.id === id);
  const box = await label(page, text).boundingBox();
  return Math.hypot(Math.max(0, Math.abs(box.x - star.x - 8) - 4), box.y + box.height / 2 - star.y);
}

describe("without a new frame, the picture still follows", () => {
  const views = {
    "an orbit": [earth, (page) => drag(page, 25)],
    "a zoom": [earth, (page) => page.mouse.wheel(0, -100)],
    "a look round": ["earth@46.02,7.75;t=2025-09-10T09:00Z;look=200,8;time:pause", (page) => drag(page, 40)],
    "the globe": ["globe/earth;t=9233.00000jd;time:pause", (page) => drag(page, 25)],
    "the flat map": ["globe/earth;flat=1;t=9233.00000jd;time:pause", (page) => drag(page, 25)],
    "a city": ["city;buildings=0;arrows=0", (page) => page.mouse.wheel(0, -200)],
  };
  const cases = Object.entries(views).flatMap(([name, view]) => [
    [`${name}, in script`, ...view, () => {}],
    [`${name}, by the shader`, ...view, asIfWithGpu],
  ]);
  for (const [name, link, steer, machine] of cases) {
    test(name, async (t) => {
      const page = await stage.open(t, `#${link}`, { viewport, init: `(${withHeldFrames})(); (${machine})()` });
      await readyToWarp(page);
      const held = await luma(page);
      await holdFrames(page);
      await page.mouse.move(320, 180);
      await steer(page);
      await warped(page);
      const moved = await luma(page);
      assert.equal(await page.locator("#warp").evaluate((canvas) => !canvas.getContext("2d")), machine === asIfWithGpu);

      await releaseFrames(page);
      await web.settled(page);
      await page.locator("#warp").waitFor({ state: "hidden" });
      const fresh = await luma(page);
      assert.ok(psnr(moved, fresh) > psnr(held, fresh) + 5, `${psnr(moved, fresh)} dB, against ${psnr(held, fresh)} held`);
    });
  }
});

describe("each decoder's frames are warped", () => {
  for (const [decoder, host, init = ""] of [["webcodecs", String], ["mse", web.insecure], ["jpeg", String, web.withoutVideo]]) {
    test(decoder, async (t) => {
      const page = await stage.open(t, `${host(stage.server.url)}#${earth}`, { viewport, init: `(${withHeldFrames})(); (${init || "() => {}"})()` });
      await readyToWarp(page);
      await web.dragUntil(page, "a moving frame", async () => {
        const shown = await web.painted(page);
        if (shown.decoder === decoder && !shown.still) await holdFrames(page);
        return shown.decoder === decoder && !shown.still;
      });
      await drag(page, 20);
      await warped(page);
      const moved = await luma(page);
      await releaseFrames(page);
      await web.settled(page);
      await page.locator("#warp").waitFor({ state: "hidden" });
      assert.ok(psnr(moved, await luma(page)) > 24);
    });
  }
});

test("a device that cannot warp shows frames as they come, with their labels", async (t) => {
  const page = await stage.open(t, "about:blank", { viewport });
  await page.route("**/assets/warp-*.js", (route) => route.abort());
  await page.goto(`${stage.server.url}#${orion}`);
  await web.dragUntilShown(page, [page, "webcodecs"]);
  await web.settled(page);
  assert.ok(await page.locator("#warp").isHidden());
  await until("the label to be at its star", async () => (await astray(page, "Rigel", "hip:24436")) < 1.5);
});

test("a label stays with its star while the frame is warped", async (t) => {
  const page = await stage.open(t, `#${orion}`, { viewport, init: withHeldFrames });
  await readyToWarp(page);
  const before = await linkOf(page);
  await holdFrames(page);
  await drag(page, 60);
  await warped(page);
  await web.latest(page, "state", ({ link }) => link !== before);
  await until("the label to be at its star", async () => (await astray(page, "Rigel", "hip:24436")) < 1.5);
  assert.ok(await page.locator("#warp").isVisible());
});

test("names come in the browser's language, or in the one that is chosen", async (t) => {
  const page = await stage.open(t, `#${orion}`, { locale: "ru-RU" });
  await label(page, "Сириус").waitFor();
  await web.press(page, "Menu");
  await page.getByLabel("Names in the sky").selectOption({ label: "日本語" });
  await label(page, "シリウス").waitFor();
  await page.reload();
  await label(page, "シリウス").click({ force: true });
  await web.statusOf(page, ({ target }) => target.id === "hip:32349" && target.name === "シリウス");
  await page.locator(".marker").waitFor({ state: "attached" });
  await until("the marker", () => page.locator(".marker").evaluate(({ hidden }) => !hidden));
});

test("on an upright phone a class fills the screen, is read, pinched and steered", async (t) => {
  const teacher = await stage.open(t, `#${orion}`, { viewport: { width: 1024, height: 576 } });
  const code = await startClass(teacher);
  await web.press(teacher, "Close");
  const phone = { ...web.phone, viewport: { width: 390, height: 844 }, locale: "de" };
  const pupil = await giveName(await stage.open(t, code, phone), "Bo");
  const picture = () => pupil.locator("#picture").boundingBox();
  await until("the picture to fill the screen", async () => Math.round((await picture()).height) === 844);
  await label(pupil, "Hase").waitFor();
  await label(teacher, "Lepus").waitFor();
  const sizes = await pupil.locator(".label").evaluateAll((all) => all.map((one) => parseFloat(getComputedStyle(one).fontSize)));
  assert.ok(Math.min(...sizes) >= 12);

  const touch = await web.touchScreen(pupil);
  await touch("touchStart", [[50, 400], [350, 400]]);
  await touch("touchMove", [[150, 400], [250, 400]]);
  await touch("touchEnd");
  await until("the pinch to show more", async () => (await picture()).height < 400);
  assert.ok(!pupil.sent.some(({ type }) => type === "zoom"));

  await web.press(teacher, /^1 pupil/, "Give control to Bo", "Close");
  await web.latest(pupil, "state", ({ role }) => role === "leader");
  await until("the fit to return", async () => Math.round((await picture()).height) === 844);
  const { x, y, height } = await label(pupil, "Rigel").boundingBox();
  await pupil.touchscreen.tap(x - 9, y + height / 2);
  await web.statusOf(teacher, ({ target }) => target.name === "Rigel");
  assert.deepEqual(await teacher.locator("#picture").evaluate((canvas) => [canvas.width / canvas.height > 1.7, canvas.clientWidth]), [true, 1024]);
});
