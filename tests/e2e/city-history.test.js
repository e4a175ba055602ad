import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, describe, test } from "node:test";
import { fileURLToPath } from "node:url";

import * as web from "./harness/browser.js";
import { setStage } from "./harness/stage.js";

const folder = mkdtempSync(join(tmpdir(), "orrery-history-"));
after(() => rmSync(folder, { recursive: true }));
const repository = join(folder, "shop");
const makeCity = (...args) =>
  execFileSync(fileURLToPath(new URL("../../data/tools/make-city", import.meta.url)), [repository, folder, ...args], { stdio: "pipe" });
const git = (...args) => execFileSync("git", ["-C", repository, ...args], { stdio: "pipe" });
const as = (author) => ["-c", `user.name=${author}`, "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"];

/** `files` has each one's number of lines, or null to delete it. */
function commit(author, subject, files) {
  for (const [name, lines] of Object.entries(files)) {
    if (lines === null) rmSync(join(repository, name));
    else writeFileSync(join(repository, name), "line\n".repeat(lines));
  }
  git("add", "-A");
  git(...as(author), "commit", "-m", subject);
}

mkdirSync(join(repository, "src"), { recursive: true });
git("init", "-b", "main");
git("remote", "add", "origin", "https://job:secret@github.com/acme/shop.git");
commit("first", "Start", { "src/a.py": 4, "src/café b.js": 1, "empty.c": 0 });
commit("first", "Explain", { "README.md": 9 });
commit("second", "Fix both", { "src/a.py": 100, "src/café b.js": 2 });
git("checkout", "-b", "side");
commit("first", "Add", { "c.go": 25 });
git("checkout", "main");
commit("first", "Remove", { "src/café b.js": null });
git(...as("second"), "merge", "side", "-m", "Merge");
makeCity("--history");
const cityText = readFileSync(join(folder, "city.json"), "utf8");
const stage = await setStage({ args: ["--city", join(folder, "city.json")] });

describe("a city's history", () => {
  test("make-city follows the commits, their authors and what changes together", () => {
    const { replay, buildings, corpus } = JSON.parse(cityText);
    assert.deepEqual(replay.ticks.map(({ author, fix }) => (fix ? `${author} fix` : author)), ["first", "second fix", "first", "second"]);
    // From 1 for no lines to 40 for the 100 of the longest, by the square root.
    assert.deepEqual(replay.series, {
      "file:shop/c.go": [[3, 20.5]],
      "file:shop/empty.c": [[0, 1]],
      "file:shop/src/a.py": [[0, 8.8], [1, 40]],
      "file:shop/src/café b.js": [[0, 4.9], [1, 6.515], [2, 0]],
    });
    assert.deepEqual(replay.coChange, [{ a: "file:shop/src/a.py", b: "file:shop/src/café b.js", support: 2, confidence: 1 }]);
    assert.deepEqual(buildings.find(({ name }) => name === "a.py").owner, { name: "second", share: 0.96 });
    assert.equal(corpus.repository.remote, "https://github.com/acme/shop.git");
    assert.doesNotMatch(cityText, /secret/);
  });

  test("one command makes a film in which the city changes", () => {
    const film = join(folder, "film.mp4");
    makeCity("--film", film, "--seconds", "1", "--size", "160x90", "--view", "city;legend=0");
    const greys = execFileSync("ffmpeg", ["-v", "error", "-i", film, "-f", "rawvideo", "-pix_fmt", "gray", "-"]);
    const size = 160 * 90;
    assert.equal(greys.length, 30 * size);
    const changed = (frame) => greys.subarray(0, size).filter((grey, at) => Math.abs(grey - greys[frame * size + at]) > 30).length;
    assert.ok(changed(3) < 10 && changed(29) > 200, `${changed(3)} and ${changed(29)} pixels changed`);
  });

  test("the timeline scrubs and plays, and the link keeps the tick", async (t) => {
    const page = await stage.open(t);
    const timeline = page.getByRole("slider", { name: "History" });
    await timeline.fill("1");
    await page.getByText(/^Tick 1 of 3 .* second · a fix/).waitFor();
    await web.press(page, "Colour by owner");
    await page.waitForURL(/owners=1;tick=1/);
    await page.reload();
    await page.getByText(/^Tick 1 of 3/).waitFor();
    await web.assertAccessible(page);
    await web.press(page, "Play");
    await page.waitForURL(/tick=3$/);
    assert.equal(await timeline.inputValue(), "3");
  });
});
