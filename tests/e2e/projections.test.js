import assert from "node:assert/strict";
import { describe, test } from "node:test";

import * as web from "./harness/browser.js";
import { giveName, playLesson, small, startClass } from "./harness/class.js";
import { setStage } from "./harness/stage.js";

const stage = await setStage();
const night = "#earth/london;t=2027-01-15T21:00:00Z;time:pause";
const label = (page, text) => page.locator(".label").getByText(text, { exact: true });

describe("projections and charts", () => {
  test("a phone zooms out to the whole sky, which a reload keeps", async (t) => {
    const page = await stage.open(t, `${night};look=180,30;fov=90`, web.phone);
    await page.mouse.move(180, 300);
    for (let turn = 0; turn < 12; turn++) await page.mouse.wheel(0, 300);
    await web.latest(page, "state", ({ link }) => /proj=stereographic/.test(link));
    await web.settled(page);
    await page.reload();
    for (const point of ["N", "E", "S", "W"]) await label(page, point).waitFor();
    const { x, y, height } = await label(page, "Jupiter").boundingBox();
    await page.touchscreen.tap(x + 10, y + height / 2);
    await web.statusOf(page, ({ target, projection }) => target.name === "Jupiter" && projection === "stereographic");
  });

  test("Share prints a chart and the night's list, each on its page", async (t) => {
    const page = await stage.open(t, night, { init: () => (window.print = () => (window.printed = true)) });
    await web.press(page, "Layers");
    await page.getByLabel("Projection").selectOption("The whole sky");
    await page.getByRole("switch", { name: /^Chart/ }).click();
    await label(page, "Magnitude").waitFor();
    await web.assertAccessible(page);
    await web.press(page, "Share", /^Print a chart/);
    await page.waitForFunction(() => window.printed);
    await page.emulateMedia({ media: "print" });
    await page.locator("#printout").getByText(/^London.* Fri 15 Jan 2027/).waitFor();
    assert.equal(await page.locator("#printout img").evaluate((image) => image.naturalWidth), 2200);
    assert.equal(await page.getByRole("dialog").isVisible(), false);
    const pdf = await page.pdf({ format: "A4" });
    assert.equal(pdf.toString("latin1").match(/\/Type \/Page\b/g).length, 2);
  });

  test("a tablet steers a dome, which has no panels and stays one through a lesson and a reload", async (t) => {
    const teacher = await stage.open(t, night, small);
    const code = await startClass(teacher);
    const dome = await giveName(await stage.open(t, code.replace(/\W/g, ""), { viewport: { width: 600, height: 600 } }), "Dome");
    await web.press(teacher, "Begin", /^1 pupil/);
    await teacher.getByLabel("A projector or dome").selectOption("Dome");
    await web.press(teacher, "Layers");
    await teacher.getByLabel("Projection").selectOption("For a dome");
    await teacher.keyboard.press("Escape");
    await playLesson(teacher, "The scale of things");
    await web.press(teacher, "Next");
    await web.statusOf(dome, ({ tiltDeg, landed }) => tiltDeg === 0 && !landed);

    await dome.reload();
    await web.statusOf(dome, ({ projection }) => projection === "fisheye");
    await web.button(dome, "This screen").waitFor({ state: "attached" });
    await web.painted(dome, ({ still }) => still);
    assert.deepEqual(await dome.locator("#picture").evaluate(({ width, height }) => [width, height]), [600, 600]);
    assert.equal(await dome.locator("#panels button").count(), 1);
    await web.button(teacher, /^0 pupils|^No pupils/).waitFor();
  });
});
