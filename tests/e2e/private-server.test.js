// A server with an access key, as pupils and other sites meet it.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { after, before, describe, test } from "node:test";

import { insecure, launchBrowser, openPage, painted } from "./harness/browser.js";
import { startServer } from "./harness/server.js";
import { Viewer } from "./harness/viewer.js";

describe("a private server", () => {
  const key = "open sesame";
  const portal = createServer((request, response) => {
    response.setHeader("Content-Type", "text/html");
    response.end(`<iframe width="700" height="450" src="${insecure(server.url)}#saturn"></iframe>`);
  });
  let server, browser, portalUrl;
  before(async () => {
    await once(portal.listen(0, "127.0.0.1"), "listening");
    portalUrl = `http://127.0.0.1:${portal.address().port}`;
    server = await startServer({ args: ["--access-key", key, "--frame-ancestors", portalUrl] });
    browser = await launchBrowser();
  });
  after(() => Promise.all([browser.close(), server.stop(), portal.close()]));

  async function giveKey(page) {
    await page.getByLabel("Access key").fill(key);
    await page.getByRole("button", { name: "Open" }).click();
    await painted(page);
  }

  test("its key works in another site's frame, which gets no cookie", async (t) => {
    const page = await openPage(t, browser, portalUrl);
    await giveKey(page.frameLocator("iframe"));
    const [, frame] = page.frames();
    await Promise.all([frame.waitForNavigation(), frame.evaluate(() => location.reload())]);
    await painted(page.frameLocator("iframe"));
    assert.deepEqual(await page.context().cookies(), []);
  });

  test("a lesson's link asks for the key once, and leaves nothing of it in the address", async (t) => {
    const page = await openPage(t, browser, `${server.url}lessons/moon`);
    await giveKey(page);
    assert.match(page.url(), /lesson\?name=moon/);
    assert.doesNotMatch(page.url(), /key=|ticket=/);
  });

  test("a pupil reaches the city only while the class shows it", async () => {
    const headers = { Authorization: `Bearer ${key}` };
    const { code, token } = await (await fetch(`${server.url}api/rooms`, { method: "POST", headers })).json();
    const teacher = await Viewer.connect(server, { room: code, token, view: "mars" });
    teacher.send({ type: "rules", mayExplore: true });
    await teacher.next("class", ({ mayExplore }) => mayExplore);
    const pupil = await Viewer.connect(server, { room: code, name: "Pupil" });
    const tree = async () => (await fetch(`${server.url}api/navigator/tree?room=${code}`)).status;

    pupil.send({ type: "explore", on: true });
    pupil.input("open", { view: "city" });
    assert.equal((await pupil.next("error")).code, "not_shown_in_class");
    assert.equal(await tree(), 403);

    teacher.input("open", { view: "city" });
    await teacher.next("scene", ({ name }) => name === "city");
    assert.equal(await tree(), 200);
    pupil.input("open", { view: "city" });
    await pupil.next("scene", ({ name }) => name === "city");
  });
});
