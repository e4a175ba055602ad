import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";

import * as web from "./harness/browser.js";
import { giveName, playLesson, shows, startClass } from "./harness/class.js";
import { earth, setStage } from "./harness/stage.js";
import { until } from "./harness/until.js";
import { Viewer } from "./harness/viewer.js";

const stage = await setStage();
const phases = await stage.server.json("api/lessons/phases");
const stepOf = (kind) => phases.steps.find(({ question }) => question?.kind === kind);

async function goTo(page, { title }) {
  await web.press(page, /^\d+ of \d+$/, title);
  await page.getByRole("heading", { name: title, exact: true }).waitFor();
}

async function type(page, text) {
  await page.getByLabel(/^Your answer/).fill(text);
  await page.keyboard.press("Enter");
}

/** At a spot of the question's picture, whose shape is 4 by 3. */
async function tapAt(page, { x, y }) {
  const picture = page.locator(".tap-picture:not([data-loading]) .tappable");
  const { width, height } = await picture.boundingBox();
  await picture.click({ position: { x: x * width, y: y * height } });
}

async function saved(page, label) {
  const [download] = await Promise.all([page.waitForEvent("download"), web.press(page, label)]);
  return (await readFile(await download.path(), "utf8")).trim().split("\r\n");
}

async function tabTo(page, name) {
  await until(`Tab to reach ${name}`, async () => {
    await page.keyboard.press("Tab");
    return page.evaluate(
      (text) => (document.activeElement.ariaLabel ?? document.activeElement.textContent).includes(text),
      name,
    );
  });
}

test("a class takes the phases lesson through questions, a task, a restart and its results", async (t) => {
  const teacher = await stage.open(t, `#${earth}`);
  const code = await startClass(teacher);
  await web.press(teacher, "Begin");
  const ada = await giveName(await stage.open(t, code), "Ada");
  const bo = await giveName(await stage.open(t, code, web.phone), "Bo");
  const cy = await giveName(await stage.open(t, code), "=Cy");
  const pupils = [ada, bo, cy];
  await playLesson(teacher, phases.title);

  await t.test("a choice leaks nothing, and its answers outlast reloads and a crash", async () => {
    const { question } = stepOf("choice");
    const right = question.choices[question.answer[0] - 1];
    const wrong = question.choices.find((each) => each !== right);
    await goTo(teacher, stepOf("choice"));
    await tabTo(ada, right);
    await ada.keyboard.press("Enter");
    await web.press(bo, new RegExp(wrong));
    await shows(teacher, "2 of 3 answered");
    assert.deepEqual(await web.cutOff(bo, ".asked, .choices bdi"), []);
    await Promise.all([teacher, bo].map(web.assertAccessible));
    await Promise.all([teacher.reload(), bo.reload()]);
    await Promise.all([shows(teacher, "2 of 3 answered"), shows(bo, new RegExp(`Sent: .*${wrong}`))]);
    await stage.restart("SIGKILL", async () => {
      await web.press(cy, new RegExp(right));
      await shows(cy, "Sending…");
    });
    await web.press(teacher, "3 of 3 answered");
    await teacher.getByRole("list", { name: "The spread of answers" }).waitFor();
    assert.doesNotMatch(await teacher.locator("body").innerText(), /\b(Ada|Bo|Cy)\b/);
    await teacher.getByRole("switch", { name: /Show names/ }).click();
    await shows(teacher, "Ada");
    await web.assertAccessible(teacher);
    await web.press(teacher, "Close");

    for (const pupil of pupils) {
      assert.doesNotMatch(JSON.stringify(pupil.received), /"(reveal|answers|explanation|spread)"/);
      const told = pupil.received.filter((message) => "answer" in message);
      assert.ok(told.every(({ answer }) => (answer === question.answer[0]) === (pupil !== bo)));
    }
    await web.press(teacher, "Reveal");
    await Promise.all([
      shows(ada, "Right."),
      shows(bo, "Not quite."),
      shows(cy, question.explanation),
      shows(teacher, "2 of 3 right"),
    ]);
    await web.assertAccessible(bo);
  });

  await t.test("a tap means the same on every screen, and by keyboard", async () => {
    const [spot] = stepOf("tap").question.answer;
    await goTo(teacher, stepOf("tap"));
    await tapAt(bo, spot);
    await tapAt(cy, spot);
    await tabTo(ada, "Arrow keys");
    for (const key of ["ArrowUp", "ArrowUp", "Enter"]) await ada.keyboard.press(key);
    assert.deepEqual((await web.latest(ada, "answered", ({ answer }) => answer.x)).answer, { x: 0.5, y: 0.45 });
    await shows(teacher, "3 of 3 answered");
    assert.equal(await bo.locator(".dot, .right-spot").count(), 0);
    await web.assertAccessible(ada);
    await web.press(teacher, "Reveal");
    await Promise.all([shows(bo, "Right."), shows(teacher, "2 of 3 right")]);
    assert.equal(await bo.locator(".dot").count(), 3);
  });

  await t.test("a question on the spur of the moment", async () => {
    await web.press(teacher, "Ask");
    await teacher.getByLabel("Kind of question").selectOption("A short text");
    await teacher.getByLabel("What to ask").fill("What puzzles you?");
    await web.assertAccessible(teacher);
    await web.press(teacher, "Ask the class");
    await type(cy, '=HYPERLINK("x")');
    await shows(teacher, "1 of 3 answered");
    await web.press(teacher, "Reveal");
    await shows(ada, "Other answers");
    assert.doesNotMatch(JSON.stringify(ada.received), /HYPERLINK/);
  });

  await t.test("a task sends everyone off, and one view is shown to all", async () => {
    await goTo(teacher, stepOf("task"));
    await Promise.all(pupils.map((pupil) => web.button(pupil, "Hand in this view").waitFor()));
    await ada.goto(`${ada.url().split("#")[0]}#saturn;t=9000jd`);
    await web.latest(ada, "state", ({ link }) => link.includes("saturn"));
    await web.press(ada, "Hand in this view");
    await shows(teacher, "1 of 3 handed in");
    await stage.restart("SIGTERM");
    await bo.locator("body[data-phase=live] .question").waitFor();
    await web.press(bo, "Hand in this view");
    await web.press(teacher, "2 of 3 handed in");
    await teacher.locator(".handed-in img").nth(1).waitFor();
    await web.assertAccessible(teacher);
    await teacher.getByRole("switch", { name: /Show names/ }).click();
    await web.press(teacher, /^Show view \d to all: Ada/);
    await web.latest(cy, "state", ({ link, role }) => link.includes("saturn") && role === "follower");
  });

  await t.test("the results are still there when the class has ended", async () => {
    await web.press(teacher, "3 pupils", "End the class", "End it");
    await shows(teacher, "The class has ended");
    await web.press(teacher, "Dismiss", "Menu", "Lessons");
    const [head, ...rows] = await saved(teacher, /^Save the results of/);
    assert.match(head, /^"Name","Score","Out of","Q1: .*"Q3: What puzzles you\?","Q4: /);
    assert.equal(rows.length, 3);
    assert.match(rows[0], /^"'=Cy",2,2,.*,"'=HYPERLINK\(""x""\)",$/);
    assert.match(rows[1], /^"Ada",1,2,.*,"http:[^"]*#sun\/saturn@/);
    assert.match(rows[2], /^"Bo",1,2,.*,"http:[^"]*moon/);
  });
});

test("a released draft gains a question and a link, which outlives a restart and marks itself", async (t) => {
  const init = () => {
    const draft = {
      title: "Old",
      description: "",
      steps: [{ link: "mars;t=9233jd;time:pause", caption: "Red.", title: "" }],
    };
    if (!localStorage.getItem("orrery.draft")) localStorage.setItem("orrery.draft", JSON.stringify(draft));
  };
  const teacher = await stage.open(t, `#${earth}`, { init });
  await web.press(teacher, "Menu", "Lessons", "Make one", "Add this view", "Menu", "Lessons", "Edit Old");
  assert.equal(await teacher.getByLabel("Caption of step 1").inputValue(), "Red.");
  await web.press(teacher, "Add a question to step 1");
  await teacher.getByLabel("Kind of question").selectOption("A number");
  await teacher.getByLabel("What to ask").fill("How long is its day?");
  await teacher.getByLabel("Unit", { exact: true }).fill("hours");
  await teacher.getByLabel("Right answer").fill("24.6");
  await teacher.getByLabel("Give or take").fill("0.2");
  await teacher.getByText("Options").click();
  await teacher.getByLabel("Seconds in a clip").fill("12");
  await web.assertAccessible(teacher);

  await web.press(teacher, "Worksheet");
  await teacher.getByRole("button", { name: "Print", exact: true }).waitFor();
  await teacher.emulateMedia({ media: "print" });
  assert.doesNotMatch(await teacher.locator("body").innerText(), /24\.6|Answer key|Menu/);
  assert.ok(await teacher.locator(".worksheet img").isVisible());
  await teacher.emulateMedia({ media: "screen" });
  await web.press(teacher, "Answer key");
  await shows(teacher, "24.6 hours, give or take 0.2 hours");
  await web.assertAccessible(teacher);
  await web.press(teacher, "Close", "Get its link");
  await teacher.getByRole("img", { name: /QR code/ }).waitFor();
  const link = await teacher.getByLabel("The link").inputValue();
  await web.assertAccessible(teacher);

  await stage.restart("SIGKILL");
  const { steps } = await (await fetch(`${stage.server.url}api/linked-lesson`, { method: "POST", body: link })).json();
  assert.equal(steps[0].seconds, 12);
  const pupil = await stage.open(t, link, web.phone);
  await web.statusOf(pupil, ({ target }) => target.name === "Mars");
  await type(pupil, "a day");
  await shows(pupil, "Type a number, in hours.");
  await type(pupil, "24,5 h");
  await shows(pupil, "Right.");
  await pupil.reload();
  await shows(pupil, "Right.");
  await web.press(pupil, "Finish");
  await shows(pupil, "1 out of 1");
  await pupil.getByLabel("Your name").fill("Di");
  await web.assertAccessible(pupil);
  assert.equal((await saved(pupil, "Save it"))[1], '"Di",1,1,24.5,1');
  assert.equal(pupil.url(), link);
});

test("1,000 pupils answer at once, and the teacher's page has every answer", async (t) => {
  const count = 1000;
  const teacher = await stage.open(t, `#${earth}`);
  const room = (await startClass(teacher)).replace("-", "");
  await web.press(teacher, "Begin");
  const pupils = [];
  t.after(() => pupils.forEach((pupil) => pupil.close()));
  while (pupils.length < count) {
    const next = Array.from({ length: 50 }, (_, index) =>
      Viewer.connect(stage.server, { room, name: `P${pupils.length + index}` }),
    );
    pupils.push(...(await Promise.all(next)));
  }
  await web.button(teacher, `${count} pupils`).waitFor();
  await web.press(teacher, "Ask");
  await teacher.getByLabel("Kind of question").selectOption("A number");
  await web.press(teacher, "Ask the class");
  await until("all to be asked", () => pupils.every((pupil) => pupil.latest("question")));

  const startMs = performance.now();
  pupils.forEach((pupil, answer) => pupil.send({ type: "answer", question: pupil.latest("question").id, answer }));
  await shows(teacher, `${count} of ${count} answered`);
  t.diagnostic(`the teacher had them all after ${Math.round(performance.now() - startMs)} ms`);
  await until("all to be told", () => pupils.every((pupil, answer) => pupil.latest("answered")?.answer === answer));
  await teacher.reload();
  await web.press(teacher, `${count} of ${count} answered`);
  const [, ...rows] = await saved(teacher, "Save the results");
  assert.deepEqual(
    rows,
    pupils.map((_, index) => `"P${index}",0,0,${index}`),
  );
});
