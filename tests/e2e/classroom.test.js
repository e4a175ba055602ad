import assert from "node:assert/strict";
import { describe, test } from "node:test";

import * as web from "./harness/browser.js";
import { allSee, giveName, joinByForm, linkOf, shows, small, startClass as invite } from "./harness/class.js";
import { startServer } from "./harness/server.js";
import { earth, setStage } from "./harness/stage.js";
import { until } from "./harness/until.js";

const stage = await setStage();

async function startClass(t) {
  const teacher = await stage.open(t, `#${earth}`);
  return { teacher, code: await invite(teacher) };
}

const joinByLink = async (t, url, name, options) => giveName(await stage.open(t, url, options), name);

describe("a class", () => {
  test("a teacher and three pupils, through hand-over, recall and a killed server", async (t) => {
    const { teacher, code } = await startClass(t);
    await shows(teacher, "Only this computer can open this link");
    await web.assertAccessible(teacher);
    const url = await teacher.getByLabel("The link").inputValue();
    await web.press(teacher, "Begin");

    const ada = await stage.open(t, "", small);
    await web.press(ada, "Join a class");
    await joinByForm(ada, ` ${code.toLowerCase()}`, "Ada");
    const bo = await joinByLink(t, web.insecure(url), "<b>Bo</b>", web.phone);
    const cy = await joinByLink(t, url, "Cy", { ...small, init: web.withoutVideo });
    const pupils = [ada, bo, cy];
    await web.latest(
      teacher,
      "roster",
      (roster) => roster.pupils.map(({ name }) => name).join() === "Ada,<b>Bo</b>,Cy",
    );
    await allSee(teacher, pupils);

    await t.test("each follows through its own decoder, in the class's shape, and sees the pointer", async () => {
      await web.dragUntilShown(teacher, [ada, "webcodecs"], [bo, "mse"], [cy, "jpeg"]);
      await allSee(teacher, pupils);
      const { width, height } = await bo.locator("#picture").boundingBox();
      assert.ok(Math.abs(width / height - 800 / 520) < 0.02);
      await web.press(teacher, "Pointer");
      await teacher.mouse.move(200, 260);
      await until("the pointer, a quarter of the way across", async () => {
        const dot = await bo.locator(".class-pointer").boundingBox();
        const box = await bo.locator("#picture").boundingBox();
        return dot && Math.hypot(dot.x + dot.width / 2 - box.x - box.width / 4, dot.y + dot.height / 2 - box.y - box.height / 2) < 2;
      });
      await web.press(teacher, "Pointer");
      await web.assertAccessible(bo);
    });

    await t.test("a raised hand is given control, and it is taken back", async () => {
      await web.press(ada, "Raise your hand");
      await web.press(teacher, /^3 pupils/);
      await shows(teacher, "hand up");
      await shows(teacher, "<b>Bo</b>");
      await web.assertAccessible(teacher);
      await web.press(teacher, "Give control to Ada", "Close");
      await shows(cy, "Ada is steering");
      await shows(ada, "You are steering");
      const before = await linkOf(teacher);
      await web.dragUntilShown(ada, [teacher, "webcodecs"]);
      await web.latest(teacher, "state", ({ link }) => link !== before);
      await web.press(teacher, "Take back control");
      await shows(ada, "Following");
      await allSee(teacher, pupils);
    });

    await t.test("an explorer moves alone, and is recalled", async () => {
      await web.press(teacher, /^3 pupils/);
      await teacher.getByRole("switch", { name: "Let pupils explore" }).click();
      await teacher.getByRole("switch", { name: "Lock the room" }).click();
      await web.press(teacher, "Close");
      await web.press(bo, "Explore on your own");
      await shows(bo, "Exploring");
      const before = await linkOf(teacher);
      await web.dragUntilShown(bo, [bo, "mse"]);
      await web.latest(bo, "state", ({ link }) => link !== before);
      assert.equal(await linkOf(teacher), before);
      await web.press(teacher, "Everyone back");
      await allSee(teacher, pupils);
    });

    await t.test("captions reach everyone, and the teacher can reload in mid-lesson", async () => {
      await web.press(teacher, "Menu", "Lessons");
      await teacher.getByRole("link", { name: /The seasons/ }).click();
      await shows(bo, "Is summer when we are closer?");
      await teacher.keyboard.press("PageDown");
      await shows(cy, "tilted by 23.4 degrees");
      await web.latest(cy, "state", ({ link }) => link.startsWith("sun/earth@0,90,"));
      const address = teacher.url();
      await teacher.goto("about:blank");
      await shows(ada, "Your teacher is away");
      await teacher.goto(address);
      await web.button(teacher, /^2 of \d+$/).waitFor();
      await shows(ada, "Following");
    });

    await t.test("after kill -9 the class is back with its view, lock and removals", async () => {
      await web.press(teacher, /^3 pupils/, "Remove Cy", "Remove");
      await shows(cy, "removed you from the class");
      await web.latest(teacher, "roster", (roster) => roster.pupils.length === 2);
      await allSee(teacher, [ada, bo]);
      const before = await web.thumbnail(teacher);
      await stage.restart("SIGKILL", () => [teacher, ada, bo].forEach((page) => (page.received.length = 0)));
      const restarted = performance.now();
      await web.latest(
        teacher,
        "roster",
        (roster) =>
          roster.pupils
            .map(({ name }) => name)
            .sort()
            .join() === "<b>Bo</b>,Ada",
      );
      await Promise.all([ada, bo].map((page) => web.latest(page, "state")));
      const backAfterS = (performance.now() - restarted) / 1000;
      assert.ok(backAfterS < 10, `the pupils were back after ${backAfterS} s`);
      const { locked, mayExplore, caption } = await web.latest(bo, "class");
      assert.deepEqual([locked, mayExplore, caption.title], [true, true, "June"]);
      await allSee(teacher, [ada, bo]);
      assert.ok(web.difference(before, await web.thumbnail(ada)) < 0.5);
      await cy.goto(url);
      await shows(cy, "removed you from the class");
    });

    await t.test(
      "the end of the class leaves each pupil free, and no token was ever in an address or the log",
      async () => {
        const { token } = teacher.sent.findLast(({ type }) => type === "hello");
        assert.ok(![teacher.url(), url, stage.server.log()].some((text) => text.includes(token)));
        await web.press(teacher, "End the class", "End it");
        await shows(ada, "The class has ended");
        await web.button(ada, "Search").waitFor();
        assert.equal(new URL(ada.url()).pathname, "/");
      },
    );
  });

  test("a server's key for teachers is asked for, and a teacher who closed the tab can lead again", async (t) => {
    const keyed = await startServer({ args: ["--class-key", "a key for teachers"] });
    t.after(() => keyed.stop());
    const teacher = await stage.open(t, `${keyed.url}#${earth}`, small);
    await web.press(teacher, "Menu", "Start a class");
    await teacher.getByLabel("Teachers' key").fill("a guess");
    await web.press(teacher, "Start the class");
    await shows(teacher, "That is not the key.");
    await teacher.getByLabel("Teachers' key").fill("a key for teachers");
    await web.press(teacher, "Start the class");
    const url = await teacher.getByLabel("The link").inputValue();

    const newTab = await teacher.context().newPage();
    await teacher.close();
    await newTab.goto(url);
    await web.press(newTab, "Lead it");
    await web.button(newTab, "0 pupils").waitFor();
  });

  test("Next stays under the teacher's mouse from orbit to the ground", async (t) => {
    const { teacher } = await startClass(t);
    await teacher.setViewportSize({ width: 1100, height: 500 });
    await web.press(teacher, "Begin", "Menu", "Lessons");
    await teacher.getByRole("link", { name: /2 August 2027/ }).click();
    const inOrbit = await web.button(teacher, "Next").boundingBox();
    await web.press(teacher, "1 of 10", "Totality");
    await web.button(teacher, "Take off").waitFor();
    assert.deepEqual(await web.button(teacher, "Next").boundingBox(), inOrbit);
  });

  test("a mistyped code says so, and can be corrected", async (t) => {
    const { code } = await startClass(t);
    const wrong = (code[0] === "A" ? "C" : "A") + code.slice(1).replace("-", "");
    const pupil = await stage.open(t, wrong, web.phone);
    assert.match(await pupil.getByRole("alert").textContent(), /code/);
    assert.equal(await pupil.getByLabel("Class code").inputValue(), wrong);
    await web.assertAccessible(pupil);
    await joinByForm(pupil, code, "Di");
    await shows(pupil, "Following");
  });
});
