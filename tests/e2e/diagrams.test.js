import assert from "node:assert/strict";
import { describe, test } from "node:test";

import * as web from "./harness/browser.js";
import { setStage } from "./harness/stage.js";
import { until } from "./harness/until.js";

const stage = await setStage();

describe("diagrams", () => {
  test("are chosen by keyboard, and outlast a reload", async (t) => {
    const page = await stage.open(t, "#moon;from=earth/london;t=2025-01-15T22:00Z;time:pause", web.desktop);
    await web.statusOf(page);
    await page.getByRole("button", { name: /Facts about/ }).waitFor();
    await page.keyboard.press("Shift+D");
    await page.getByRole("switch", { name: "Meridian" }).press("Enter");
    await page.getByRole("combobox", { name: /^Trail/ }).selectOption("12 hours");
    await web.button(page, "Measure from Moon").press("Enter");
    await page.getByRole("combobox", { name: /^To a planet/ }).fill("mars");
    await page.keyboard.press("Enter");
    await web.button(page, "Remove the ruler from Moon to Mars").waitFor();
    await web.button(page, "Side by side").press("Enter");
    await web.button(page, "Swap the two views").waitFor();
    await web.assertAccessible(page);

    await until("both views in the address", () => page.url().includes("beside.trail=12h"));
    await page.reload();
    const { views, layers } = await web.statusOf(page);
    assert.deepEqual([views, layers.meridian], ["beside", true]);
    await page.locator(".label", { hasText: /° · .* km/ }).first().waitFor();
  });

  test("the line-up takes a star, and its table sorts, on a phone", async (t) => {
    const page = await stage.open(t, "#moon", web.phone);
    await web.press(page, "Menu", "Compare sizes", "Choose");
    await page.getByRole("combobox").fill("sirius");
    await page.keyboard.press("Enter");
    await web.button(page, "Remove Sirius").waitFor();
    await web.press(page, "Close", "Table", "Width");
    await page.locator("[aria-sort=ascending]").waitFor();
    await web.press(page, "Width");
    await until("the order in the address", () => page.url().includes("sort=-width"));
    assert.deepEqual((await page.getByRole("rowheader").allTextContents()).slice(0, 3), ["Sirius", "Jupiter", "Saturn"]);
    await web.assertAccessible(page);
  });
});
