// What a file of journeys needs: one server and one browser for all its tests.
import assert from "node:assert/strict";
import { after } from "node:test";

import { launchBrowser, openPage } from "./browser.js";
import { startServer } from "./server.js";

/** The Earth over Africa at noon, with the clock stopped so that pictures can be compared. */
export const earth = "sun/earth@15,20,12Mm;t=9233.00000jd;time:pause";

export async function setStage(options) {
  const [server, browser] = await Promise.all([startServer(options), launchBrowser()]);
  const stage = {
    server,
    /** `address` is relative to the server's. */
    open: (t, address = "", pageOptions = {}) => openPage(t, browser, new URL(address, server.url).href, pageOptions),
    /** Ends the server by a signal, waits for `meanwhile`, and starts another on its port. */
    async restart(signal, meanwhile = () => {}) {
      await stage.server.stop(signal);
      await meanwhile();
      stage.server = await startServer({ ...options, port: server.port });
    },
    /** What the server says a link shows on this page's screen. */
    view: (page, view) => stage.server.json("api/view", { view, ...page.viewportSize() }),
  };
  after(async () => {
    await browser.close();
    assert.equal(await stage.server.stop("SIGTERM"), 0, `the server did not last:\n${stage.server.log()}`);
  });
  return stage;
}
