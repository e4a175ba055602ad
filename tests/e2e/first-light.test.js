import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { gzipSync } from "node:zlib";

import * as web from "./harness/browser.js";
import { startServer } from "./harness/server.js";
import { earth, setStage } from "./harness/stage.js";
import { until } from "./harness/until.js";
import { Viewer } from "./harness/viewer.js";

const stage = await setStage();
const longitudeOf = (link) => Number(/@[^,]+,([^,]+),/.exec(link)[1]);
const connection = (page) => page.locator("#connection");

function silentDecoder() {
  window.VideoDecoder.prototype.decode = () => {};
}

/** Keeps, by decoder, the mean colours of the last frame's left edge (space) and middle (land and sea). */
function keepLastColours(canvas) {
  const last = {};
  const small = new OffscreenCanvas(200, 130).getContext("2d", { willReadFrequently: true });
  const meanColour = (x) => {
    const { data } = small.getImageData(x, 45, 30, 40);
    return [0, 1, 2].map(
      (channel) => data.reduce((sum, level, index) => sum + level * (index % 4 === channel), 0) / 1200,
    );
  };
  new MutationObserver(() => {
    const { decoder, still, seq } = canvas.dataset;
    small.drawImage(decoder === "mse" ? document.querySelector("video") : canvas, 0, 0, 200, 130);
    last[still === "true" ? "still" : decoder] = { seq, colours: [0, 85].flatMap(meanColour) };
  }).observe(canvas, { attributeFilter: ["data-frame"] });
  return last;
}

describe("the stream", () => {
  test("the page weighs under 50 kB before its first frame", async (t) => {
    const page = await stage.open(t, "", { init: () => (WebSocket.prototype.send = () => {}) });
    await page.waitForLoadState("networkidle");
    const urls = await page.evaluate(() => [
      location.href,
      ...performance.getEntriesByType("resource").map(({ name }) => name),
    ]);
    const sizes = await Promise.all(urls.map(async (url) => gzipSync(await (await fetch(url)).arrayBuffer()).length));
    const bytes = sizes.reduce((sum, size) => sum + size);
    t.diagnostic(`${bytes} bytes, gzipped`);
    assert.ok(urls.length >= 3 && bytes < 50_000, `${bytes} bytes in ${urls}`);
  });

  for (const [name, decoder, host, init] of [
    ["H.264 through WebCodecs", "webcodecs", String],
    ["H.264 through Media Source Extensions, on plain HTTP", "mse", web.insecure],
    ["JPEG", "jpeg", String, web.withoutVideo],
    ["JPEG, when a decoder claims H.264 and shows nothing", "jpeg", String, silentDecoder],
  ]) {
    test(`a drag turns the Earth, in ${name}`, async (t) => {
      const page = await stage.open(t, `${host(stage.server.url)}#${earth}`, { init });
      await web.settled(page);
      const before = await web.thumbnail(page);
      assert.ok(before[9 * 32 + 16] > 60 && before[9 * 32] < 25, "the Sahara in the middle, and space at the edge");

      await web.dragUntilShown(page, [page, decoder]);
      await web.settled(page);
      assert.ok(web.difference(before, await web.thumbnail(page)) > 2);
      await web.latest(page, "state", ({ link }) => longitudeOf(link) < 17);
      const gaveUpOnVideo = page.sent.some(({ type }) => type === "codecs");
      assert.equal(gaveUpOnVideo, init === silentDecoder);
      assert.equal(await page.evaluate(() => isSecureContext), decoder !== "mse");
    });
  }

  for (const [decoder, host] of [
    ["webcodecs", String],
    ["mse", web.insecure],
  ]) {
    test(`video through ${decoder} has the colours of the still`, async (t) => {
      const page = await stage.open(t, `${host(stage.server.url)}#${earth}`);
      await web.settled(page);
      const last = await page.locator("#picture").evaluateHandle(keepLastColours);
      const [video, still] = await until("a video frame and a still of one view", async () => {
        await web.dragUntilShown(page, [page, decoder]);
        await web.settled(page);
        const { [decoder]: moving, still: resting } = await last.jsonValue();
        return moving.seq === resting.seq && [moving.colours, resting.colours];
      });
      const errors = video.map((level, index) => Math.abs(level - still[index]));
      assert.ok(Math.max(...errors) <= 4, `video ${video}, still ${still}`);
    });
  }

  test("a decoder that the browser takes away is made again", async (t) => {
    const init = () => {
      const { configure } = VideoDecoder.prototype;
      VideoDecoder.prototype.configure = function (config) {
        window.decoder = this;
        configure.call(this, config);
      };
    };
    const page = await stage.open(t, `#${earth}`, { init });
    await web.settled(page);
    await web.dragUntilShown(page, [page, "webcodecs"]);
    await web.settled(page);
    await page.evaluate(() => window.decoder.close());
    await web.dragUntilShown(page, [page, "webcodecs"]);
  });

  test("the address follows the view without adding to the history, and opens the same picture", async (t) => {
    const page = await stage.open(t, `#${earth}`);
    await web.settled(page);
    const visits = await page.evaluate(() => history.length);
    await page.mouse.move(400, 260);
    await page.mouse.wheel(0, 300);
    await until("a new address", () => page.url().includes("cq="));
    await web.settled(page);
    assert.equal(await page.evaluate(() => history.length), visits);
    assert.ok(Number(/,([\d.]+)Mm/.exec(page.url())[1]) > 15, page.url());

    const friend = await stage.open(t, page.url());
    await web.settled(friend);
    assert.ok(web.difference(await web.thumbnail(page), await web.thumbnail(friend)) < 0.5);
  });

  test("the still has the screen's own pixels, at any ratio and after a resize", async (t) => {
    const page = await stage.open(t, `#${earth}`, { viewport: { width: 400, height: 300 }, deviceScaleFactor: 1.5 });
    const hasSize = (size) =>
      page.waitForFunction((wanted) => {
        const { width, height } = document.querySelector("#picture");
        return `${width}x${height}` === wanted;
      }, size);
    await hasSize("600x450");
    await page.setViewportSize({ width: 320, height: 480 });
    await hasSize("480x720");
  });

  test("a bad link is explained, and stays in the address to be mended", async (t) => {
    const page = await stage.open(t, "#earth;fov=wide");
    assert.match(await page.getByRole("alert").textContent(), /fov/i);
    await web.settled(page);
    assert.ok(page.url().endsWith("#earth;fov=wide"));
  });

  for (const signal of ["SIGKILL", "SIGTERM"]) {
    test(`after ${signal} the page says so, and comes back to the same view`, async (t) => {
      const page = await stage.open(t, `#${earth}`);
      await web.settled(page);
      await web.dragUntilShown(page, [page, "webcodecs"]);
      await web.settled(page);
      await until("the settled link", () => page.url().includes("cq="));
      const before = await web.thumbnail(page);

      await stage.restart(signal, () => connection(page).getByText("Reconnecting").waitFor());
      assert.equal(
        page.received.some(({ type }) => type === "reconnect"),
        signal === "SIGTERM",
      );
      await page.locator("#picture").evaluate((canvas) => delete canvas.dataset.decoder);
      await web.painted(page, ({ still }) => still);
      assert.ok(web.difference(before, await web.thumbnail(page)) < 0.5);
      assert.equal(await connection(page).textContent(), "");
    });
  }

  test("a quiet connection is kept, and one that died in silence is replaced", async (t) => {
    const page = await stage.open(t, "about:blank");
    await page.clock.install();
    await page.goto(`${stage.server.url}#${earth}`);
    await web.button(page, "Search").waitFor();
    const count = (list, wanted) => list.filter(({ type }) => type === wanted).length;
    await page.clock.fastForward(11_000);
    await web.latest(page, "pong");
    assert.equal(count(page.sent, "hello"), 1);

    await page.evaluate(() => {
      const { send } = WebSocket.prototype;
      let dead;
      WebSocket.prototype.send = function (text) {
        if (this !== (dead ??= this)) send.call(this, text);
      };
    });
    await until("a second connection", async () => {
      if (count(page.sent, "hello") === 1) await page.clock.fastForward(2000);
      return count(page.received, "scene") === 2;
    });
  });

  test("a hidden tab gets no frames, and the present view when it is shown again", async (t) => {
    const page = await stage.open(t, `#${earth.replace("pause", "rate=3600")}`);
    const setHidden = (hidden) =>
      page.evaluate((value) => {
        Object.defineProperty(document, "hidden", { value, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
      }, hidden);
    await web.painted(page, ({ decoder }) => decoder === "webcodecs");
    await setHidden(true);
    // Coming online sends a ping, whose answer shows that the server has read all before it.
    await page.evaluate(() => dispatchEvent(new Event("online")));
    await web.latest(page, "pong");
    const before = page.pictures;
    await page.waitForTimeout(1000);
    assert.ok(before > 0);
    assert.equal(page.pictures, before);
    const { frame } = page.sent.findLast(({ type }) => type === "ack");
    await setHidden(false);
    await web.painted(page, (shown) => shown.decoder === "webcodecs" && shown.frame > frame);
  });

  test("a full server says so, and lets the page in when there is room", async (t) => {
    const small = await startServer({ args: ["--max-sessions", "1"] });
    t.after(() => small.stop());
    const first = await Viewer.connect(small);
    await first.next("frame");
    const page = await stage.open(t, small.url);
    await connection(page).getByText("as soon as there is room").waitFor();
    first.close();
    await web.painted(page);
  });
});
