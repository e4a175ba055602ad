import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { describe, test } from "node:test";

import * as web from "./harness/browser.js";
import { earth, setStage } from "./harness/stage.js";

const stage = await setStage();

async function openFile(page, text) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), web.press(page, "Open a file")]);
  await chooser.setFiles({ name: "mine.json", mimeType: "application/json", buffer: Buffer.from(text) });
}

describe("lessons", () => {
  test("a teacher makes one, reorders it, reloads, saves it, opens it again and plays it", async (t) => {
    const page = await stage.open(t, `#${earth.replace(";time:pause", "")}`);
    await web.press(page, "Menu", "Lessons", "Make one", "Add this view");
    await page.getByLabel("Caption of step 1").fill("Home <i>sweet</i> home");
    await page.goto(`${stage.server.url}#mars`);
    await web.statusOf(page, ({ target }) => target.name === "Mars");
    await web.press(page, "Add this view");
    await page.getByLabel("Caption of step 2").fill("The red planet");
    await page.getByLabel("Title of the lesson").fill("Two worlds");
    await web.press(page, "Move step 2 up", "Delete step 1", "Undo");
    await web.assertAccessible(page);

    await page.reload();
    await web.press(page, "Menu", "Lessons", "Your draft");
    const [download] = await Promise.all([page.waitForEvent("download"), web.press(page, "Save")]);
    assert.equal(download.suggestedFilename(), "two-worlds.json");
    const text = await readFile(await download.path(), "utf8");
    const { kind, steps } = JSON.parse(text);
    assert.equal(kind, "orrery.lesson/1");
    assert.deepEqual(
      steps.map(({ caption }) => caption),
      ["The red planet", "Home <i>sweet</i> home"],
    );
    assert.ok(steps.every(({ link }) => link.includes("time:pause")));

    await web.press(page, "Start again");
    await openFile(page, JSON.stringify({ kind, title: "Bad", steps: [steps[0], { caption: "No link" }] }));
    assert.match(await page.getByRole("alert").textContent(), /step 2.*link/i);
    await openFile(page, `\ufeff${text.replaceAll("\n", "\r\n")}`);
    await web.press(page, "Play it");
    await page.getByText("The red planet").waitFor();
    await page.keyboard.press("PageDown");
    await page.getByText("Home <i>sweet</i> home").waitFor();
    await web.statusOf(page, ({ target, clock }) => target.name === "Earth" && clock.paused);
  });

  test("the editor comes back after each search, with its last step and its button in reach", async (t) => {
    const page = await stage.open(t, `#${earth}`);
    await web.press(page, "Menu", "Lessons", "Edit a copy of The seasons", "Search");
    await page.getByRole("option", { name: /^Mars/ }).click();
    const add = web.button(page, "Add this view");
    for (const part of [add, page.getByLabel("Caption of step 9")]) {
      const { y, height } = await part.boundingBox();
      assert.ok(y > 0 && y + height < web.desktop.viewport.height);
    }
    await web.press(page, "Menu", "Close");
    assert.equal(await add.count(), 0);
  });

  test("a pupil plays one alone from its address, which keeps the place", async (t) => {
    const page = await stage.open(t, "lessons/moon", web.phone);
    await web.press(page, "Next", "Next", "Next", "Back");
    await page.getByRole("heading", { name: "Crescent" }).waitFor();
    await page.reload();
    await page.getByRole("heading", { name: "Crescent" }).waitFor();
    await web.statusOf(page, ({ target }) => target.name === "Moon");
    await web.assertAccessible(page);
  });

  test("the guide has a table of contents", async (t) => {
    const page = await stage.open(t, "guide");
    await web.press(page, /^1 of/);
    const contents = page.getByRole("list", { name: "Contents" });
    await contents.waitFor();
    const parts = [
      "Sphere",
      "Star",
      "Planet",
      "Orbit",
      "VSOP87",
      "Stars",
      "Asterisms",
      "Atmosphere",
      "Labels",
      "Galaxy",
    ];
    assert.deepEqual((await contents.getByRole("button").allTextContents()).slice(-10), parts);
    await web.press(page, "Orbit");
    await web.statusOf(page, ({ target }) => target.name === "Jupiter");
  });

  test("every step of every shipped lesson opens, with its target in the picture", async () => {
    const { lessons } = await stage.server.json("api/lessons");
    assert.deepEqual(lessons.map(({ name }) => name).sort(), ["eclipse", "guide", "moon", "scale", "seasons"]);
    for (const { name } of lessons) {
      for (const { link } of (await stage.server.json(`api/lessons/${name}`)).steps) {
        const { objects } = await stage.server.json("api/view", { view: link });
        const target = objects.find(({ id }) => id === link.split(/[@;]/)[0]);
        // From the ground, the middle of the body underfoot is out of sight.
        if (target && !/^sun\/earth\b.*look=/.test(link))
          assert.ok(target.x > 0 && target.x < 1280 && target.y > 0 && target.y < 720, link);
      }
    }
  });
});
