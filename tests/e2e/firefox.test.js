// The main journey in Debian's Firefox. Playwright cannot see its WebSockets, so this goes by what the page shows.
import assert from "node:assert/strict";
import { after, test } from "node:test";

import * as web from "./harness/browser.js";
import { startServer } from "./harness/server.js";
import { earth } from "./harness/stage.js";
import { until } from "./harness/until.js";

const [server, browser] = await Promise.all([startServer(), web.launchFirefox()]);
after(() => Promise.all([server.stop(), browser.close()]));

test("in Firefox a teacher finds Saturn and steers, and a pupil on plain HTTP sees the same", async (t) => {
  const teacher = await web.openPage(t, browser, `${server.url}#${earth}`, { reducedMotion: null });
  await web.press(teacher, "Search");
  await teacher.getByRole("combobox").fill("saturn");
  await teacher.getByRole("option", { name: /^Saturn/ }).first().click();
  await until("the address", () => teacher.evaluate(() => location.hash.startsWith("#sun/saturn@")));

  await web.press(teacher, "Menu", "Start a class");
  const url = await teacher.getByLabel("The link").inputValue();
  await web.press(teacher, "Begin");
  const pupil = await web.openPage(t, browser, web.insecure(url), { reducedMotion: null });
  assert.equal(await pupil.evaluate(() => isSecureContext), false);
  await pupil.getByLabel("Your name", { exact: true }).fill("Ada");
  await web.press(pupil, "Done");

  await web.dragUntilShown(teacher, [teacher, "webcodecs"], [pupil, "mse"]);
  await until("both to show the same still", async () => {
    await Promise.all([teacher, pupil].map((page) => web.painted(page, ({ still }) => still)));
    return web.difference(await web.thumbnail(teacher), await web.thumbnail(pupil)) < 0.5;
  });
  assert.ok(Math.max(...(await web.thumbnail(pupil))) > 100, "Saturn is bright");
});
