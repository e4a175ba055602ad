// Stands in for a busy server, by keeping frames from a page.
import { execFileSync } from "node:child_process";

import { latest, painted } from "./browser.js";
import { until } from "./until.js";

/**
 * For `init`. While `window.framesPerS` is 0 the page's frames wait; with any other number, its acknowledgements go out at
 * that rate, and so no more frames come. Text is never held.
 */
export function withHeldFrames() {
  const { send } = WebSocket.prototype;
  const { set } = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage");
  const waiting = [];
  let nextAckMs = 0;
  window.releaseFrames = () => {
    window.framesPerS = undefined;
    for (const deliver of waiting.splice(0)) deliver();
  };
  Object.defineProperty(WebSocket.prototype, "onmessage", {
    set(receive) {
      const held = ({ data }) => window.framesPerS === 0 && typeof data !== "string";
      set.call(this, receive && ((event) => (held(event) ? waiting.push(() => receive(event)) : receive(event))));
    },
  });
  WebSocket.prototype.send = function (text) {
    if (!window.framesPerS || !text.includes('"ack"')) return send.call(this, text);
    nextAckMs = Math.max(nextAckMs, performance.now()) + 1000 / window.framesPerS;
    setTimeout(() => send.call(this, text), nextAckMs - performance.now());
  };
}

/** For `init`: the page takes Chromium's emulated GPU for a real one. */
export function asIfWithGpu() {
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (kind, options) {
    return getContext.call(this, kind, { ...options, failIfMajorPerformanceCaveat: false });
  };
  WebGLRenderingContext.prototype.getExtension = () => null;
}

export const holdFrames = (page, perS = 0) => page.evaluate((rate) => (window.framesPerS = rate), perS);
export const releaseFrames = (page) => page.evaluate(() => window.releaseFrames());

/** Resolves once the page has its first still, and can warp it. */
export async function readyToWarp(page) {
  await painted(page, ({ still }) => still);
  await page.locator("#warp").waitFor({ state: "attached" });
}

/** Resolves once the page shows the camera of its last input, over an older frame. */
export async function warped(page) {
  const lastInput = () => page.sent.findLast(({ type }) => ["drag", "zoom", "pose"].includes(type));
  await until("an input", lastInput);
  const { moment } = await latest(page, "camera", (camera) => camera.seq >= lastInput().seq);
  await page.waitForFunction((least) => {
    const warp = document.getElementById("warp");
    return !warp.hidden && Number(warp.dataset.moment) >= least;
  }, moment);
}

/** The screen's grey levels, without labels or panels. */
export async function luma(page) {
  const setText = (shown) => page.evaluate((on) => ["labels", "panels"].forEach((id) => (document.getElementById(id).hidden = !on)), shown);
  await setText(false);
  const png = await page.screenshot({ scale: "css" });
  await setText(true);
  return execFileSync("ffmpeg", ["-v", "error", "-i", "-", "-f", "rawvideo", "-pix_fmt", "gray", "-"], { input: png, maxBuffer: 2 ** 26 });
}

export function psnr(a, b) {
  const squares = a.reduce((sum, level, index) => sum + (level - b[index]) ** 2, 0);
  return 10 * Math.log10((255 ** 2 * a.length) / squares);
}
