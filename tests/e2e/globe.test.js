import assert from "node:assert/strict";
import { describe, test } from "node:test";

import * as web from "./harness/browser.js";
import { setStage } from "./harness/stage.js";

const stage = await setStage();
const paused = "globe/earth@0,20;t=9233.00000jd;sun=0,0;time:pause";
const linked = (page, part) => web.latest(page, "state", ({ link }) => link.includes(part));

describe("the globe", () => {
  test("its keys turn it, unroll it and swap it, the help lists them, and Esc leaves", async (t) => {
    const page = await stage.open(t, `#${paused}`);
    await web.settled(page);
    const round = await web.thumbnail(page);
    for (const key of ["w", "w", "a", "q", "ArrowRight", "+", "m"]) await page.keyboard.press(key);
    await linked(page, "globe/earth@5,17.5;t=9233.00000jd;sun=0,-7.5;roll=2.5;spin=15;flat=1");
    await web.settled(page);
    assert.ok(web.difference(round, await web.thumbnail(page)) > 5);

    await page.keyboard.press("2");
    await page.locator(".globe-title", { hasText: "Mars" }).waitFor();
    await page.keyboard.press("?");
    await web.button(page, "North or south pole").waitFor();
    await page.keyboard.press("Escape");
    await page.getByRole("dialog").waitFor({ state: "detached" });
    await page.keyboard.press("Escape");
    await web.statusOf(page, ({ target }) => target?.name === "Mars");
  });

  test("on a phone, fingers do the same", async (t) => {
    const page = await stage.open(t, `#${paused}`, web.phone);
    await web.press(page, "Spin more to the west", "Sun and view", "Later", "Roll clockwise", "Poles");
    await linked(page, "globe/earth@90,20;t=9233.00000jd;sun=0,-7.5;roll=-2.5;spin=5");
    await web.assertAccessible(page);
    await web.press(page, "Close", "Moon", "Map", "Run");
    await web.statusOf(page, ({ planet, layers, paused }) => planet.id === "moon" && layers.flat && !paused);
    await web.painted(page, ({ still }) => !still);
  });
});
