// The server on a machine that has let it down.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, describe, test } from "node:test";

import { binary, startServer } from "./harness/server.js";

describe("hardship", () => {
  const folder = mkdtempSync(join(tmpdir(), "orrery-"));
  after(() => rmSync(folder, { recursive: true }));

  // A disk of 2 MB, in a mount namespace that ends with the script.
  const onSmallDisk = (script) =>
    spawnSync("unshare", ["-rm", "bash", "-ec", `mount -t tmpfs -o size=2m small "$MESA_SHADER_CACHE_DIR"; ${script}`], {
      env: { ...process.env, MESA_SHADER_CACHE_DIR: join(folder, "disk"), ORRERY: resolve(binary), OUT: folder },
      encoding: "utf8",
    });
  mkdirSync(join(folder, "disk"));
  const skip = onSmallDisk("true").status !== 0 && "this user may not make a mount namespace";

  test("it draws with the shader cache on a full disk, whenever that filled", { skip }, () => {
    const draw = (link) => `"$ORRERY" snapshot ${link} --size 64x64 -o "$OUT/${link}.png"`;
    const fill = 'cat /dev/zero >"$MESA_SHADER_CACHE_DIR/filler" || true';
    for (const steps of [[fill, draw("saturn")], [draw("sun"), fill, draw("saturn"), draw("mars")]]) {
      const { status, stderr } = onSmallDisk(steps.join("; "));
      assert.equal(status, 0, stderr);
    }
  });

  test("a secret that is empty or all zeros is replaced, and a sound one is kept", async () => {
    const file = join(folder, "secret");
    for (const [content, damaged] of [["", true], ["\0".repeat(65), true], ["one that an administrator chose\n", false]]) {
      writeFileSync(file, content, { mode: 0o600 });
      const server = await startServer({ args: ["--state-dir", folder], env: { ORRERY_SECRET: "" } });
      await server.stop();
      assert.equal(server.log().includes("replacing a damaged secret"), damaged);
      assert.match(readFileSync(file, "utf8"), damaged ? /^[0-9a-f]{64}\n$/ : /^one that/);
      assert.equal(statSync(file).mode & 0o777, 0o600);
    }
  });

  test("a map that goes missing is named in the log and not to a visitor", async (t) => {
    const map = join(folder, "data/maps/mars.jpg");
    mkdirSync(join(folder, "data/maps"), { recursive: true });
    writeFileSync(map, readFileSync(new URL("../../data/maps/io.jpg", import.meta.url)));
    const server = await startServer({ args: ["--data", join(folder, "data")] });
    t.after(() => server.stop());
    rmSync(map);
    const response = await fetch(`${server.url}snapshot.jpg?view=mars`);
    assert.equal(response.status, 500);
    assert.doesNotMatch(await response.text(), /mars\.jpg/);
    assert.match(server.log(), /maps\/mars\.jpg/);
  });
});
