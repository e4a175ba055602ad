// What a real page makes of few frames. Chromium draws in software here, on the server's own cores.
import { setTimeout as sleep } from "node:timers/promises";

import { launchBrowser, openPage, settled } from "../../e2e/harness/browser.js";
import { holdFrames, luma, psnr, readyToWarp, releaseFrames, warped, withHeldFrames } from "../../e2e/harness/holding.js";
import { dragPxPerS, views } from "../client.js";
import { startLoad } from "../load.js";
import { median, withServer } from "../measure.js";

const viewport = { width: 1280, height: 720 };

function withPages(task) {
  return withServer(async (server) => {
    const browser = await launchBrowser();
    const open = async (link, more = "") => {
      const page = await openPage({ after() {} }, browser, `${server.url}#${link}`, { viewport, init: `(${withHeldFrames})(); ${more}` });
      await readyToWarp(page);
      return page;
    };
    try {
      return await task(open, server);
    } finally {
      await browser.close();
    }
  });
}

/** In the page: drags at 60 inputs a second, and notes each display frame that shows a newer one. */
async function dragAndWatch({ seconds, pxPerS }) {
  const [picture, warp] = ["picture", "warp"].map((id) => document.getElementById(id));
  const [inputs, movements] = [[], []];
  const seqOfMoment = new Map();
  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (text) {
    const { type, seq } = JSON.parse(text);
    if (type === "drag" && inputs.push({ seq, at: performance.now() }) === 1) {
      this.addEventListener("message", ({ data }) => {
        const camera = typeof data === "string" && JSON.parse(data);
        if (camera.type === "camera") seqOfMoment.set(camera.moment, camera.seq);
      });
    }
    send.call(this, text);
  };
  // A task that is posted from a display frame runs once that has been handed to the compositor.
  const handedOver = new MessageChannel();
  handedOver.port1.onmessage = () => {
    const seq = Math.max(Number(picture.dataset.seq), (!warp.hidden && seqOfMoment.get(Number(warp.dataset.moment))) || 0);
    if (seq > (movements.at(-1)?.seq ?? 0)) movements.push({ seq, at: performance.now() });
  };
  const watch = () => handedOver.port2.postMessage(requestAnimationFrame(watch));
  watch();

  picture.setPointerCapture = () => {};
  const point = (type, clientX) => picture.dispatchEvent(new PointerEvent(type, { clientX, clientY: 360, pointerId: 1 }));
  const [start, firstFrame] = [performance.now(), Number(picture.dataset.frame)];
  point("pointerdown", 640);
  for (let step = 1; step <= 60 * seconds; step++) {
    point("pointermove", 640 + pxPerS * (1 - Math.abs(((step / 60 + 1) % 4) - 2)) + 0.01 * step);
    await new Promise((resolve) => setTimeout(resolve, start + (step * 1000) / 60 - performance.now()));
  }
  const frames = Number(picture.dataset.frame) - firstFrame;
  const tookS = (performance.now() - start) / 1000;
  const measured = ({ at }) => at > start + 1000;
  return {
    fresh: frames / tookS,
    moves: movements.filter(measured).length / (tookS - 1),
    delaysMs: inputs.filter(measured).flatMap(({ seq, at }) => movements.filter((each) => each.seq >= seq).slice(0, 1).map((each) => each.at - at)),
  };
}

const drag = (page) => page.evaluate(dragAndWatch, { seconds: 5, pxPerS: dragPxPerS });

/** Frames of 640x360 on a page of 1280x720, against that page's own full-size still. */
async function quality(open, name, link) {
  const page = await open(link, "window.devicePixelRatio = 0.5");
  await holdFrames(page);
  await page.mouse.move(640, 360);
  await page.mouse.down();
  await page.mouse.move(690, 360, { steps: 5 });
  await page.mouse.up();
  await warped(page);
  const moved = await luma(page);
  await releaseFrames(page);
  await settled(page);
  await sleep(400);
  const fresh = await luma(page);
  const truth = await luma(await open(page.received.findLast(({ type }) => type === "state").link));
  return [
    { name: `Warped by 50 px, ${name}`, value: psnr(moved, truth), unit: "dB" },
    { name: "  below a fresh frame", value: psnr(fresh, truth) - psnr(moved, truth), unit: "dB", most: 4 },
  ];
}

export const parts = {
  warping: {
    about: "a page that is held to 8 frames a second, and one beside 30 sessions that drag",
    measure: () =>
      withPages(async (open, server) => {
        const alone = await open(views.Earth);
        const free = await drag(alone);
        await alone.close();

        const page = await open(views.Earth);
        await holdFrames(page, 8);
        const held = await drag(page);
        await page.close();

        const beside = await open(views.Earth);
        const { result } = await startLoad(server, 30, { warmUpS: 0, seconds: 7 }, "drag", views.Earth);
        await sleep(1500);
        const crowded = await drag(beside);
        await result;
        return [
          { name: "A page alone: input to movement, median", value: median(free.delaysMs), unit: "ms", most: 35, aim: 20 },
          { name: "A page held to 8 frames a second: moves", value: held.moves, unit: "a second", least: 50, aim: 60 },
          { name: "  fresh frames", value: held.fresh, unit: "fps" },
          { name: "  input to movement, median", value: median(held.delaysMs), unit: "ms", most: 35, aim: 20 },
          { name: "A page beside 30 who drag: moves", value: crowded.moves, unit: "a second" },
          { name: "  input to movement, median", value: median(crowded.delaysMs), unit: "ms", most: 35, aim: 20 },
        ];
      }),
  },

  warped: {
    about: "how true a warped picture is",
    once: true,
    measure: () =>
      withPages(async (open) => [
        ...(await quality(open, "the Earth", `${views.Earth};time:pause`)),
        ...(await quality(open, "the Moon", `${views.Moon};time:pause`)),
        ...(await quality(open, "the night sky", "earth/paris;t=2027-01-16T21:00:00Z;look=180,20;time:pause")),
      ]),
  },
};
