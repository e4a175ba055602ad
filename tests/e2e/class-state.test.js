// A class keeps its place through drops, reloads and restarts.
import assert from "node:assert/strict";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, describe, test } from "node:test";

import { stored } from "../released/requests.js";
import * as web from "./harness/browser.js";
import { giveName, joinByForm, linkOf, playLesson, shows, small, startClass } from "./harness/class.js";
import { earth, setStage } from "./harness/stage.js";
import { until } from "./harness/until.js";
import { startWifi } from "./harness/wifi.js";

const key = "a key for this school";
// A lesson with no questions, since pupils have no lessons of their own while one is open.
const data = mkdtempSync(join(tmpdir(), "orrery-class-"));
after(() => rmSync(data, { recursive: true }));
cpSync(`${stored}/data/lessons/kept-seasons.json`, join(data, "lessons/seasons.json"));
const stages = {
  "with no key": await setStage({ args: ["--data", data] }),
  "with an access key": await setStage({ args: ["--data", data, "--access-key", key] }),
};
const { steps } = await stages["with no key"].server.json("api/lessons/seasons");
const julianDays = (link) => Date.parse(/;t=([^;]+)/.exec(link)[1]) / 86_400_000 - 10_957.5;

/** The caption on the page, and the date of the view that it is sent, are those of that step. */
async function atStep(number, ...pages) {
  const { caption, link } = steps[number - 1];
  for (const page of pages) {
    await page.locator("body[data-phase=live]").getByText(caption).waitFor();
    await web.statusOf(page, ({ clock }) => Math.abs(clock.t - julianDays(link)) < 1e-4);
  }
}

const forget = (...pages) => pages.forEach((page) => (page.received.length = 0));

for (const [mode, stage] of Object.entries(stages)) {
  test(`a class ${mode} comes back whole`, async (t) => {
    const [teachersWifi, pupilsWifi] = [await startWifi(t, stage.server), await startWifi(t, stage.server)];
    let teacher = await stage.open(t, `${teachersWifi.url}?key=${key}#${earth}`, small);
    await playLesson(teacher, /The seasons/);
    await atStep(1, teacher);
    const code = (await startClass(teacher)).replace("-", "");
    await web.press(teacher, "Begin");
    const sam = await giveName(await stage.open(t, pupilsWifi.url + code, small), "Sam");
    await web.latest(sam, "class", ({ name }) => name === "Sam");
    const other = await giveName(await stage.open(t, pupilsWifi.url + code, small), "sam");
    await atStep(1, sam, other);

    await t.test("Next in a drop, noticed or not, or in a restart, moves everyone together", async () => {
      teachersWifi.cut();
      await shows(sam, "Your teacher is away");
      await web.press(teacher, "Next");
      await shows(teacher, "Step 2 follows when the connection is back");
      await shows(teacher, steps[0].caption);
      teachersWifi.mend();
      await atStep(2, teacher, sam, other);

      teachersWifi.mute();
      await web.press(teacher, "Next");
      teachersWifi.mend();
      await atStep(3, teacher, sam, other);

      await stage.restart("SIGKILL", () => web.press(teacher, "Next"));
      await atStep(4, teacher, sam, other);
    });

    await t.test("control, exploring and hands outlast a drop, a new name, a restart and reloads", async () => {
      await web.press(teacher, /^2 pupils/);
      await teacher.getByRole("switch", { name: "Let pupils explore" }).click();
      await web.press(teacher, "Give control to Sam", "Close");
      await web.press(other, "Explore on your own", "Raise your hand");
      const links = [];
      for (const pupil of [sam, other]) {
        await web.latest(pupil, "state", ({ role }) => role === "leader");
        const before = await linkOf(pupil);
        await pupil.mouse.move(240, 90);
        await pupil.mouse.wheel(0, pupil === sam ? -200 : 200);
        links.push((await web.latest(pupil, "state", ({ link }) => link !== before)).link);
      }
      await web.latest(teacher, "class", ({ restore }) => restore.view === links[0]);
      const everyone = [teacher, sam, other];
      const allKept = async (name) => {
        await web.latest(teacher, "state", ({ link, role }) => link === links[0] && role === "follower");
        await web.latest(sam, "state", ({ link, role }) => link === links[0] && role === "leader");
        await web.latest(other, "state", ({ link, role }) => link === links[1] && role === "leader");
        await web.latest(other, "class", (state) => state.handRaised && state.controller === name);
        await web.button(teacher, `4 of ${steps.length}`).waitFor();
        assert.equal((await web.latest(other, "class")).name, "sam (2)");
      };
      forget(...everyone);
      pupilsWifi.mend();
      await allKept("Sam");
      await web.press(sam, /This class/, "Change name");
      await giveName(sam, "Samira");
      await allKept("Samira");
      await stage.restart("SIGKILL", () => forget(...everyone));
      await allKept("Samira");
      await Promise.all(everyone.map((page) => page.goto("about:blank")));
      await stage.restart("SIGTERM", () => forget(...everyone));
      for (const page of [other, sam, teacher]) await page.goBack();
      await allKept("Samira");
    });

    await t.test("a pupil's panels close at Everyone back, and one who steers has no lessons", async () => {
      await web.press(sam, "Menu");
      assert.equal(await web.button(sam, "Lessons").count(), 0);
      await web.press(other, "Menu", "Lessons");
      await other.getByRole("link", { name: /The scale of things/ }).waitFor();
      await web.press(teacher, "Everyone back");
      for (const pupil of [sam, other]) await pupil.getByRole("dialog").waitFor({ state: "detached" });
      await web.press(teacher, "Next");
      await atStep(5, teacher, sam, other);
    });

    await t.test("a teacher who looked in as a pupil and closed both tabs leads the lesson again", async () => {
      const [asPupil, later] = [await web.openTab(teacher), await web.openTab(teacher)];
      await asPupil.goto(teachersWifi.url + code);
      await joinByForm(asPupil, code, "Me");
      await atStep(5, asPupil);
      await teacher.close();
      await web.button(asPupil, "Lead it").waitFor();
      await asPupil.close();
      teacher = later;
      await teacher.goto(teachersWifi.url + code);
      await web.press(teacher, "Lead it");
      await atStep(5, teacher);
      await web.press(teacher, "Next");
      await atStep(6, teacher, sam);
      await web.press(teacher, "Close the lesson");
      await sam.getByRole("region", { name: "Lesson" }).waitFor({ state: "detached" });
    });

    await t.test("a pupil who leaves just before Remove is confirmed is removed", async () => {
      await web.press(teacher, /^2 pupils/);
      await teacher.getByRole("switch", { name: "Lock the room" }).click();
      await web.press(teacher, "Remove sam (2)");
      await other.goto("about:blank");
      await web.latest(teacher, "roster", ({ pupils }) => pupils.length === 1);
      await web.assertAccessible(teacher);
      await web.press(teacher, "Remove");
      await web.latest(teacher, "class", ({ restore }) => restore.removed.length === 1);
      await other.goBack();
      await shows(other, "removed you from the class");
    });
  });
}

describe("a pupil", () => {
  test("without the access key gets the code form: at first, after a wrong code, Leave and the end", async (t) => {
    const stage = stages["with an access key"];
    const teacher = await stage.open(t, `?key=${key}#${earth}`, small);
    const code = await startClass(teacher);
    const pupil = await stage.open(t, "", web.phone);
    await pupil.getByRole("link", { name: /join a class/i }).click();
    await joinByForm(pupil, "AAAA-AAAA", "Di");
    await shows(pupil, "No class has the code");
    await shows(pupil, "This server is private");
    await web.assertAccessible(pupil);
    await joinByForm(pupil, code, "Di");
    await web.press(pupil, "Raise your hand", /This class/, "Leave the class");
    await shows(pupil, "This server is private");
    await pupil.reload();
    await joinByForm(pupil, code, "Di");
    await shows(pupil, "Following");
    assert.equal((await web.latest(pupil, "class")).handRaised, false);
    await web.press(teacher, "Begin", /^1 pupil/, "End the class", "End it");
    await shows(pupil, "The class has ended");
    await pupil.getByLabel("Class code").waitFor();
    assert.equal(await pupil.locator("#connection").textContent(), "");
  });

  test("who comes late on plain HTTP sees a pointer held still, and plays a video to stay awake", async (t) => {
    const stage = stages["with no key"];
    const teacher = await stage.open(t, `#${earth}`, small);
    const code = await startClass(teacher);
    await web.press(teacher, "Begin", "Pointer");
    await teacher.mouse.move(120, 200);
    await until("the pointer to be sent", () => teacher.sent.some(({ type, x }) => type === "pointer" && x === 0.25));
    const pupil = await giveName(await stage.open(t, web.insecure(stage.server.url) + code, web.phone), "Bo");
    await pupil.locator(".class-pointer").waitFor();
    const video = pupil.locator("video.keeps-awake");
    await until("it to play", () => video.evaluate((it) => !it.paused && it.videoWidth > 0 && it.currentTime > 0));
    assert.deepEqual(await video.boundingBox(), { x: 0, y: 0, ...web.phone.viewport });
    await web.press(pupil, /This class/, "Leave the class");
    await video.waitFor({ state: "detached" });
  });

  test("who plays a lesson alone keeps caption and picture together through a drop", async (t) => {
    const stage = stages["with no key"];
    const wifi = await startWifi(t, stage.server);
    const page = await stage.open(t, `${wifi.url}lessons/seasons`, small);
    await atStep(1, page);
    wifi.mute();
    await web.press(page, "Next");
    await shows(page, steps[0].caption);
    wifi.mend();
    await atStep(2, page);
  });
});
