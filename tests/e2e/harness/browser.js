// Debian's Chromium and Firefox, driven by Playwright.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import axe from "axe-core";
import { chromium, firefox } from "playwright-core";

import { patienceMs, until } from "./until.js";

export const desktop = { viewport: { width: 800, height: 520 } };
export const phone = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

/** The same server by a name that is not localhost, so that the page is not a secure context. */
export const insecure = (url) => url.replace("127.0.0.1", "classroom.test");

/** Takes Debian's name for a program, and then any other system's. */
function pathOf(program, ...otherNames) {
  const found = process.env.PATH.split(delimiter)
    .flatMap((folder) => [program, ...otherNames].map((name) => join(folder, name)))
    .find((path) => existsSync(path));
  if (!found) throw new Error(`${program} is not on PATH; scripts/test installs it`);
  return found;
}

/** This channel speaks WebDriver BiDi, so it needs no patched build. */
export function launchFirefox() {
  return firefox.launch({
    channel: "moz-firefox",
    executablePath: pathOf("firefox-esr", "firefox"),
    firefoxUserPrefs: { "network.dns.localDomains": "classroom.test", "network.proxy.type": 0 },
  });
}

export function launchBrowser() {
  return chromium.launch({
    executablePath: pathOf("chromium", "chromium-browser"),
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      "--no-proxy-server",
      "--host-resolver-rules=MAP classroom.test 127.0.0.1",
    ],
  });
}

/**
 * Opens `url` as a new user, until the test `t` ends. An uncaught exception or a breach of the Content-Security-Policy
 * fails the test. `init` runs in the page before its own scripts; other options are those of a Playwright context.
 * `page.sent` and `page.received` list the JSON messages of its sockets.
 */
export async function openPage(t, browser, url, { init, ...options } = {}) {
  const context = await browser.newContext({ ...desktop, reducedMotion: "reduce", ...options });
  context.setDefaultTimeout(patienceMs);
  const faults = [];
  context.on("page", (page) => watch(page, faults));
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });

  const page = await context.newPage();
  if (init) await page.addInitScript(init);
  await page.goto(url);
  return page;
}

function watch(page, faults) {
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (line) => /Content.Security.Policy/.test(line.text()) && faults.push(line.text()));
  Object.assign(page, { sent: [], received: [], pictures: 0 });
  const keepIn = (list) => (frame) => (typeof frame.payload === "string" ? list.push(JSON.parse(frame.payload)) : page.pictures++);
  page.on("websocket", (socket) =>
    socket.on("framesent", keepIn(page.sent)).on("framereceived", keepIn(page.received)),
  );
}

/** A blank tab of the same user, watched in the same way. */
export const openTab = (page) => page.context().newPage();

/** The newest message of a type that the page was sent, once it matches. */
export function latest(page, type, matches = () => true) {
  return until(`a "${type}" message with ${matches}`, () => {
    const message = page.received.findLast((each) => each.type === type);
    return message && matches(message) && message;
  });
}

/** What the canvas shows, once it matches: `{ decoder: "jpeg" | "webcodecs" | "mse", frame, seq, still }`. */
export function painted(page, matches = () => true) {
  return until(`a painted frame with ${matches}`, async () => {
    const { decoder, frame, seq, still } = await page.locator("#picture").evaluate((canvas) => ({ ...canvas.dataset }));
    const shown = { decoder, frame: Number(frame), seq: Number(seq), still: still === "true" };
    return decoder && matches(shown) && shown;
  });
}

/** Waits for the refined still that shows the page's last input. */
export function settled(page) {
  const lastSeq = () => page.sent.findLast(({ type, seq }) => seq && !["hover", "release"].includes(type))?.seq ?? 0;
  return painted(page, ({ still, seq }) => still && seq >= lastSeq());
}

/** The canvas as 32 x 18 grey levels, for telling pictures apart. */
export function thumbnail(page) {
  return page.locator("#picture").evaluate((canvas) => {
    const small = new OffscreenCanvas(32, 18).getContext("2d");
    small.imageSmoothingQuality = "high";
    small.drawImage(canvas, 0, 0, 32, 18);
    return [...small.getImageData(0, 0, 32, 18).data].filter((_, index) => index % 4 === 1);
  });
}

/** The mean difference of two thumbnails, from 0 to 255. */
export const difference = (a, b) => a.reduce((sum, level, index) => sum + Math.abs(level - b[index]), 0) / a.length;

export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run());
  assert.deepEqual(
    violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
    [],
  );
}

/** The texts of those elements that are not wholly in view: cut short, scrolled away, off the screen or covered. */
export function cutOff(page, selector) {
  return page.locator(selector).evaluateAll((elements) =>
    elements
      .filter((element) => {
        const { left, top, right, bottom, width } = element.getBoundingClientRect();
        const owner = element.closest("button") ?? element;
        const corners = [left + 2, right - 2].flatMap((x) => [top + 2, bottom - 2].map((y) => [x, y]));
        const seen = corners.every((corner) => owner.contains(document.elementFromPoint(...corner)));
        return width > 0 && (!seen || element.scrollWidth > element.clientWidth + 1);
      })
      .map(({ textContent }) => textContent),
  );
}

/** Real touch events: `touch("touchStart", [[x, y], ...])`. A point's index is its finger; null is a finger not there. */
export async function touchScreen(page) {
  const session = await page.context().newCDPSession(page);
  return (type, points = []) =>
    session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: points.flatMap((point, id) => (point ? [{ x: point[0], y: point[1], id }] : [])),
    });
}

export const button = (page, name) => page.getByRole("button", { name, exact: typeof name === "string" });

/** Clicks or taps these buttons, one after another. */
export async function press(page, ...names) {
  const touch = await page.evaluate(() => navigator.maxTouchPoints > 0);
  for (const name of names) await button(page, name)[touch ? "tap" : "click"]();
}

/** The scene's status, once it matches. */
export async function statusOf(page, matches = () => true) {
  const newest = () => page.received.findLast(({ type }) => type === "status")?.status;
  return until(`a status with ${matches}`, () => newest() && matches(newest()) && newest());
}

/** Holds the mouse down and swings it from side to side until `done`, so that a slow machine only takes longer. */
export async function dragUntil(page, what, done) {
  const { width, height } = page.viewportSize();
  let step = 0;
  await page.mouse.move(width / 2, height / 2);
  await page.mouse.down();
  await until(what, async () => {
    await page.mouse.move(width / 2 + 70 + 30 * Math.sin(step++ / 4), height / 2);
    return done();
  });
  await page.mouse.up();
}

/** Drags `steerer`'s view until each `[page, decoder]` has shown moving pictures through that decoder. */
export async function dragUntilShown(steerer, ...expected) {
  const counts = await Promise.all(
    expected.map(([page, decoder]) =>
      page.locator("#picture").evaluateHandle((canvas, wanted) => {
        const seen = { frames: 0 };
        const count = () => (seen.frames += canvas.dataset.decoder === wanted && canvas.dataset.still === "false");
        new MutationObserver(count).observe(canvas, { attributeFilter: ["data-frame"] });
        return seen;
      }, decoder),
    ),
  );
  await dragUntil(steerer, `frames by ${expected.map(([, decoder]) => decoder)}`, async () =>
    (await Promise.all(counts.map((seen) => seen.jsonValue()))).every(({ frames }) => frames >= 5),
  );
}

/** For `init`: a browser that can decode only JPEG. */
export function withoutVideo() {
  for (const name of ["VideoDecoder", "MediaSource", "ManagedMediaSource"]) delete window[name];
}
