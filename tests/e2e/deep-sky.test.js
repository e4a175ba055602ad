import assert from "node:assert/strict";
import { describe, test } from "node:test";

import * as web from "./harness/browser.js";
import { setStage } from "./harness/stage.js";
import { until } from "./harness/until.js";

const stage = await setStage();

const linkOf = async (page) => (await web.latest(page, "state")).link;

async function search(page, text) {
  await web.press(page, "Search");
  await page.getByRole("combobox").fill(text);
}

describe("the deep sky", () => {
  test("is found from the ground on a phone, seen close up, and credited", async (t) => {
    const page = await stage.open(t, "#earth/madrid;t=2025-01-25T21:00Z", web.phone);
    await search(page, "orion nebula");
    await page.getByRole("option", { name: "M42" }).tap();
    await web.press(page, "Close up");
    await until("a narrow field", async () => Number(/fov=([\d.]+)/.exec(await linkOf(page))[1]) < 5);
    assert.match(await linkOf(page), /^m42@.*from=sun\/earth/);
    await page.getByRole("button", { name: /Facts about/ }).tap();
    await page.getByText("HG731GZ (CC BY 3.0)").waitFor();
  });

  test("search says what is not here, and Enter does not take its namesake", async (t) => {
    const page = await stage.open(t, "#earth", web.desktop);
    await search(page, "cassini");
    await page.getByText("The Cassini spacecraft is not here").waitFor();
    await page.keyboard.press("Enter");
    await page.getByRole("combobox").fill("M31");
    await page.getByRole("option", { name: "Andromeda Galaxy" }).waitFor();
    await page.keyboard.press("Enter");
    await until("arrival", async () => (await linkOf(page)).startsWith("m31@"));
  });

  test("a sky culture is chosen among the layers, and outlasts a reload", async (t) => {
    const page = await stage.open(t, "#asterism:orion", web.desktop);
    await web.press(page, "Layers");
    await page.getByRole("combobox", { name: "Sky culture" }).selectOption("Māori");
    await until("the culture in the address", () => page.url().includes("culture=maori"));
    await page.reload();
    await web.press(page, "Layers");
    await page.getByText("Recorded by Dan Smale").waitFor();
  });
});
