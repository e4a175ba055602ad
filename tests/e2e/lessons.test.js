import assert from "node:assert/strict";
import { readdir, readFile } from "node:fs/promises";
import { describe, test } from "node:test";

import * as web from "./harness/browser.js";
import { giveName, playLesson, startClass } from "./harness/class.js";
import { earth, setStage } from "./harness/stage.js";

const stage = await setStage();

async function openFile(page, text) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), web.press(page, "Open a file")]);
  await chooser.setFiles({ name: "mine.json", mimeType: "application/json", buffer: Buffer.from(text) });
}

async function assertTapsInSight(view, question) {
  if (question?.kind !== "tap") return;
  const { objects } = await stage.server.json("api/view", { view, width: 960, height: 720 });
  const seen = objects.filter(({ x, y, hidden }) => !hidden && x > 0 && x < 960 && y > 0 && y < 720);
  for (const name of question.answer?.filter((answer) => typeof answer === "string") ?? [])
    assert.ok(seen.some(({ id }) => `/${id}`.endsWith(`/${name}`)), `${name} is not in ${view}`);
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
    await web.press(page, "Menu", "Lessons", "Edit Two worlds");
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

    await web.press(page, "Menu", "Lessons");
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
    await web.press(page, "Menu", "Lessons", "More about The seasons", "Edit a copy");
    const { steps } = await stage.server.json("api/lessons/seasons");
    const lastCaption = page.getByLabel(`Caption of step ${steps.length}`);
    await lastCaption.waitFor();
    await web.press(page, "Search");
    await page.getByRole("option", { name: /^Mars/ }).click();
    const add = web.button(page, "Add this view");
    for (const part of [add, lastCaption]) {
      const { y, height } = await part.boundingBox();
      assert.ok(y > 0 && y + height < web.desktop.viewport.height);
    }
    await web.press(page, "Menu", "Close");
    assert.equal(await add.count(), 0);
  });

  test("no draft is lost to a pencil, a file or a new start, and a double click adds one step", async (t) => {
    const page = await stage.open(t, `#${earth}`);
    await web.press(page, "Menu", "Lessons", "Make one");
    await page.getByText("may clear them").waitFor();
    await web.button(page, "Add this view").dblclick();
    await page.getByLabel("Caption of step 1").fill("An hour's work");
    await page.getByLabel("Title of the lesson").fill("First");
    await web.press(page, "Menu", "Lessons", "More about The seasons", "Edit a copy");
    await page.getByLabel("Caption of step 9").waitFor();
    await page.getByLabel("Title of the lesson").fill("Second");
    await web.press(page, "Menu", "Lessons");
    await openFile(page, `// Mine\n{"kind": "orrery.lesson/1", "title": "Io", "steps": [{"link": "io", "caption": "",},],}`);
    await page.getByLabel("Caption of step 9").waitFor({ state: "detached" });
    await page.getByLabel("Title of the lesson").fill("Third");
    await web.press(page, "Menu", "Lessons", "Make one");

    await page.reload();
    await web.press(page, "Menu", "Lessons", "More about Second", "Delete it", "Delete");
    await web.assertAccessible(page);
    const kept = page.getByRole("list", { name: "Your own" });
    assert.deepEqual(await kept.locator(".lesson-title").allTextContents(), ["Third 1 step", "First 1 step"]);
    await web.press(page, "Edit First");
    assert.equal(await page.getByLabel("Caption of step 1").inputValue(), "An hour's work");
  });

  test("a step's clock can be made to stop or to loop", async (t) => {
    const page = await stage.open(t, `#${earth},rate=3600`);
    await web.press(page, "Menu", "Lessons", "Make one", "Add this view", "Let time run in step 1");
    await page.getByLabel("Clock of step 1").selectOption("Stop after");
    await page.getByLabel("Time that passes in step 1").fill("30");
    await page.getByLabel("Unit of time in step 1").selectOption("min");
    await web.assertAccessible(page);
    await web.press(page, "Play it");
    await web.statusOf(page, ({ clock }) => clock.paused && Math.abs(clock.t - (9233 + 30 / 1440)) < 1e-6);
    await web.press(page, "Menu", "Lessons", "Edit Untitled lesson");
    await page.getByLabel("Clock of step 1").selectOption("Loop every");
    await web.press(page, "Play it");
    await web.statusOf(page, ({ clock }) => !clock.paused && clock.since === 9233);
  });

  test("on small screens and with larger labels, the whole caption, its buttons and the time show", async (t) => {
    const init = () => localStorage.setItem("orrery.larger-labels", "true");
    const teacher = await stage.open(t, `#${earth}`, { init });
    const code = await startClass(teacher);
    await web.press(teacher, "Begin");
    await playLesson(teacher, /Moon phases/);
    await web.press(teacher, "1 of 11", "A total eclipse of the Sun");
    const pupil = await giveName(await stage.open(t, code, web.phone), "Bo");
    const alone = await stage.open(t, "lesson?name=moon&step=9", web.phone);
    const projectors = ["800x600", "1024x768", "1280x720", "1366x650", "1920x1080", "360x640"];
    const phones = ["568x320", "640x300", "667x331", "844x340", "360x640"];
    for (const [page, sizes] of [
      [teacher, projectors],
      [pupil, phones],
      [alone, phones],
    ]) {
      await page.getByText("without eclipse glasses").waitFor();
      await page.locator(".reading").waitFor();
      for (const size of sizes) {
        const [width, height] = size.split("x").map(Number);
        await page.setViewportSize({ width, height });
        assert.deepEqual(await web.cutOff(page, ".caption p, .caption .words, .reading > *"), [], size);
      }
    }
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

  test("the last step of the Moon's lesson stops with the shadow on Luxor", async (t) => {
    const page = await stage.open(t, "lesson?name=moon&step=11", web.phone);
    const { clock } = await web.statusOf(page, (status) => status.clock.paused);
    // Luxor's totality runs from 10:02 to 10:08 UTC.
    const utc = new Date((clock.t + 10_957.5) * 86_400_000).toISOString();
    assert.ok(utc > "2027-08-02T10:02" && utc < "2027-08-02T10:08", utc);
  });

  test("every step of every shipped lesson opens, with its target and what is to be tapped in the picture", async () => {
    const { lessons } = await stage.server.json("api/lessons");
    const files = await readdir(new URL("../../data/lessons", import.meta.url));
    assert.deepEqual(lessons.map(({ name }) => `${name}.json`).sort(), files.sort());
    for (const { name } of lessons) {
      for (const { link, home, question } of (await stage.server.json(`api/lessons/${name}`)).steps) {
        const moved = home ? [(await stage.server.json("api/at-home", { view: link, at: "earth/sydney" })).link] : [];
        for (const view of [link, ...moved]) await assertTapsInSight(view, question);
        const { objects } = await stage.server.json("api/view", { view: link });
        const target = objects.find(({ id }) => id === link.split(/[@;]/)[0]);
        // From the ground, the middle of the body underfoot is out of sight.
        if (target && !/^sun\/earth\b.*look=/.test(link))
          assert.ok(target.x > 0 && target.x < 1280 && target.y > 0 && target.y < 720, link);
      }
    }
  });
});
