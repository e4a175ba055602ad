// What it takes to get to the first picture: the build, the start and the page.
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

import { launchBrowser, painted } from "../../e2e/harness/browser.js";
import { elapsedMs, run, withFolder, withServer } from "../measure.js";

/** All that Chromium asks for until the first frame reaches it. */
async function pageBytes(server) {
  const browser = await launchBrowser();
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
    const requests = [];
    let framed = false;
    page.on("request", (request) => framed || requests.push(request));
    page.on("websocket", (socket) =>
      socket.on("framereceived", ({ payload }) => (framed ||= typeof payload !== "string")),
    );
    await page.goto(server.url);
    await painted(page);
    let bytes = 0;
    for (const request of requests) bytes += gzipSync(await (await request.response()).body()).length;
    return bytes;
  } finally {
    await browser.close();
  }
}

export const parts = {
  page: {
    about: "the page's weight before its first frame",
    once: true,
    async measure() {
      const value = (await withServer(pageBytes)) / 1000;
      return [{ name: "Page before the first frame, gzipped", value, unit: "kB", most: 25 }];
    },
  },

  start: {
    about: "from the start of the process to its address",
    measure() {
      const start = performance.now();
      return withServer(() => [
        { name: "Start to ready", value: (performance.now() - start) / 1000, unit: "s", most: 3, aim: 1 },
      ]);
    },
  },

  build: {
    about: "scripts/build in a fresh clone of the last commit, with no compiler cache",
    once: true,
    measure: () =>
      withFolder(async (folder) => {
        await run("git", ["clone", "--quiet", fileURLToPath(new URL("../../..", import.meta.url)), folder]);
        const ms = await elapsedMs(() =>
          run(join(folder, "scripts/build"), [], { env: { ...process.env, CCACHE_DISABLE: "1" } }),
        );
        return [{ name: "First build, with the packages there", value: ms / 60_000, unit: "min", most: 8 }];
      }),
  },
};
