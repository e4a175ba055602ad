// The main journeys in the engine of a school's iPads.
import assert from "node:assert/strict";
import { after, test } from "node:test";

import { difference } from "./harness/browser.js";
import { startServer } from "./harness/server.js";
import { earth } from "./harness/stage.js";
import { until } from "./harness/until.js";
import { insecure, openInWebKit } from "./harness/webkit.js";

const server = await startServer();
after(() => server.stop());

/** The still as 32 x 18 grey levels, once there is one. */
const stillOf = (page) =>
  until("a still", () =>
    page.evaluate(() => {
      const picture = document.querySelector("#picture[data-still=true]");
      if (!picture) return null;
      const small = Object.assign(document.createElement("canvas"), { width: 32, height: 18 }).getContext("2d");
      small.drawImage(picture, 0, 0, 32, 18);
      return [...small.getImageData(0, 0, 32, 18).data].filter((_, index) => index % 4 === 1);
    }),
  );

/** Drags until each page has shown five moving frames, and gives the decoders that did it. */
async function steer(steerer, ...pages) {
  for (const page of pages) {
    await page.evaluate(() => {
      const picture = document.querySelector("#picture");
      window.moving = [];
      const note = () => picture.dataset.still === "false" && window.moving.push(picture.dataset.decoder);
      new MutationObserver(note).observe(picture, { attributeFilter: ["data-frame"] });
    });
  }
  return until("moving pictures", async () => {
    await steerer.drag(300, 420);
    const seen = await Promise.all(pages.map((page) => page.evaluate(() => window.moving)));
    return seen.every(({ length }) => length >= 5) && seen.map((decoders) => decoders.at(-1));
  });
}

for (const [teachers, pupils] of [
  [server.url, insecure(server.url)],
  [insecure(server.url), server.url],
]) {
  const isSecure = teachers === server.url;
  test(`in WebKit a teacher on a ${isSecure ? "secure" : "plain"} origin leads a pupil on the other kind`, async (t) => {
    const teacher = await openInWebKit(t, `${teachers}#${earth}`);
    assert.equal(await teacher.evaluate(() => isSecureContext), isSecure);
    const first = await stillOf(teacher);
    assert.ok(first[9 * 32 + 16] > 60, "the Sahara is bright");

    await teacher.press("Menu", "Start a class");
    const link = await teacher.evaluate(({ value }) => value, await teacher.named("input", "The link"));
    await teacher.press("Begin");
    const pupil = await openInWebKit(t, pupils + link.split("/").at(-1));
    assert.equal(await pupil.evaluate(() => isSecureContext), !isSecure);
    await pupil.type("Your name", "Ada");
    await pupil.press("Done");

    t.diagnostic(`decoded by ${await steer(teacher, teacher, pupil)}`);
    await until("both to show the turned Earth", async () => {
      const [led, followed] = await Promise.all([teacher, pupil].map(stillOf));
      return difference(led, first) > 2 && difference(led, followed) < 0.5;
    });

    const phases = await server.json("api/lessons/phases");
    const { title, question } = phases.steps.find((step) => step.question?.kind === "choice");
    await teacher.press("Menu", "Lessons", phases.title, "1 of", title);
    await pupil.press(question.choices[question.answer[0] - 1]);
    await teacher.shows("1 of 1 answered");
    await pupil.reload();
    await teacher.press("Reveal");
    await pupil.shows("Right.");
  });
}
