// Frames on other sites, and the kiosk.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { after, test } from "node:test";

import * as web from "./harness/browser.js";
import { earth, setStage } from "./harness/stage.js";
import { until } from "./harness/until.js";

let hostPage = "";
const portal = createServer((_, response) => response.setHeader("Content-Type", "text/html").end(hostPage));
await once(portal.listen(0, "127.0.0.1"), "listening");
const friend = `http://127.0.0.1:${portal.address().port}`;
const stranger = `http://localhost:${portal.address().port}`;

after(() => portal.close());

// Everything here is done on a private server, from another site, so without a cookie.
const stage = await setStage({
  args: ["--access-key", "sesame", "--frame-ancestors", "*", "--allowed-origins", friend],
});
const home = web.insecure(stage.server.url);
const sessions = (count) => until(`${count} sessions`, async () => (await stage.server.json("healthz")).viewers === count);
const example = readFileSync(new URL("../../docs/examples/embedding.html", import.meta.url), "utf8").replace(
  "http://localhost:4177/embed",
  `${home}embed?key=sesame`,
);

test("Share's iframe opens on a snapshot, and takes the wheel and a session only after a click", async (t) => {
  const author = await stage.open(t, `${home}?key=sesame#${earth}`);
  await web.press(author, "Share");
  await author.getByLabel(/^Access key/).fill("sesame");
  hostPage = `${await author.getByLabel("The iframe").inputValue()}<p style="height: 300vh">The article</p>`;
  await author.close();

  const page = await stage.open(t, friend);
  const frame = page.frameLocator("iframe");
  await frame.getByRole("img", { name: /Earth/ }).waitFor();
  await page.mouse.move(300, 200);
  await page.mouse.wheel(0, 40);
  await until("the article to scroll", () => page.evaluate(() => scrollY === 40));
  await sessions(0);

  await page.mouse.click(300, 200);
  await web.painted(frame);
  await web.button(frame, "Zoom in").waitFor();
  assert.equal(await web.button(frame, "Menu").isVisible(), false);
  await page.mouse.move(300, 150);
  await page.mouse.wheel(0, 40);
  await until("a zoom", () => page.sent.some(({ type }) => type === "zoom"));
  assert.deepEqual(await page.evaluate(() => [scrollY, history.length]), [40, 2]);

  await page.evaluate(() => scrollTo(0, 1000));
  await sessions(0);
});

test("a frame that moves plays by itself while it is in sight", async (t) => {
  hostPage = `<p style="height: 200vh"></p><iframe src="${home}embed?key=sesame#mars;t=2025-01-12;time:rate=3600"></iframe>`;
  const page = await stage.open(t, friend, { reducedMotion: "no-preference" });
  await page.frameLocator("iframe").getByRole("img", { name: /Mars/ }).waitFor();
  await sessions(0);
  await page.locator("iframe").scrollIntoViewIfNeeded();
  await web.painted(page.frameLocator("iframe"), ({ still }) => !still);
});

test("the example page steers its frame, and the same page on another origin cannot", async (t) => {
  hostPage = example;
  const other = await stage.open(t, stranger);
  await other.frameLocator("iframe").getByRole("img", { name: /Saturn/ }).waitFor();
  await Promise.all([
    other.waitForEvent("console", (line) => /takes no messages/.test(line.text())),
    other.evaluate(() => frames[0].postMessage({ type: "orrery:command", id: "pause" }, "*")),
  ]);

  const page = await stage.open(t, friend);
  const says = (text) => page.getByRole("status").getByText(text).waitFor();
  await says(/Saturn/);
  await web.press(page, "Show Jupiter");
  await says(/Jupiter/);
  await page.evaluate(() => frames[0].postMessage({ type: "orrery:open", view: "krypton" }, "*"));
  await says(/krypton/);
  await sessions(0);
  await web.press(page, "An hour a second");
  await web.statusOf(page, ({ target, clock }) => target.name === "Jupiter" && clock.rate === 3600 && !clock.paused);
  await web.press(page, "Fly to Mars");
  await says(/Mars/);
  assert.equal(await other.getByRole("status").textContent(), "");
});

test("a kiosk loops, hands over at a touch, has no way out, and goes on when left alone", async (t) => {
  const steps = ["mars", "saturn"].map((name) => ({ link: `${name};t=2025-01-12`, caption: `This is ${name}.`, seconds: 1 }));
  const body = JSON.stringify({ kind: "orrery.lesson/1", title: "Foyer", steps });
  const { url } = await (await fetch(`${stage.server.url}api/lesson-link?key=sesame&page=${home}`, { method: "POST", body })).json();
  const page = await stage.open(t, url.replace("lesson#", "kiosk?idle=3&key=sesame#"), web.phone);
  for (const name of ["mars", "saturn", "mars"]) await page.getByText(`This is ${name}.`).waitFor();
  await page.touchscreen.tap(20, 400);
  await web.press(page, "Layers");
  for (const name of ["Share", "Menu", "Join a class", "Tonight's sky"]) assert.equal(await web.button(page, name).count(), 0);
  await page.keyboard.press("?");
  assert.equal(await page.getByRole("dialog", { name: "Controls" }).count(), 0);
  await page.getByText("This is saturn.").waitFor();

  await stage.restart("SIGKILL");
  page.sent.length = 0;
  await until("the loop to go on", () => page.sent.filter(({ type }) => type === "open").length >= 2);
});
