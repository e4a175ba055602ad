// What the server takes from the machine that it runs on.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

import { startServer } from "./harness/server.js";
import { until } from "./harness/until.js";
import { Viewer } from "./harness/viewer.js";

test("twenty moving sessions take no more threads than one, under a home that cannot be written", async (t) => {
  // Not even root can make a folder there.
  const server = await startServer({ env: { HOME: "/dev/null", XDG_CACHE_HOME: "/dev/null" } });
  t.after(() => server.stop());
  const viewers = [];
  async function threadsWith(count) {
    while (viewers.length < count) {
      viewers.push(await Viewer.connect(server, { view: "moon", width: 64, height: 36, codecs: ["h264"] }));
    }
    await until("video for each", () => {
      for (const viewer of viewers) viewer.input("drag", { dx: 2, dy: 0 });
      return viewers.every(({ frames }) => frames.some(({ codec }) => codec === "h264"));
    });
    // Renderers start as they are needed, up to one a core.
    const tasks = `/proc/${server.pid}/task`;
    return readdirSync(tasks).filter((task) => readFileSync(`${tasks}/${task}/comm`, "utf8") !== "render\n").length;
  }
  assert.equal(await threadsWith(1), await threadsWith(20));
});
