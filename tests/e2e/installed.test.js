import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, renameSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { test } from "node:test";

import { visit } from "../install/visit.js";
import { binary, startServer } from "./harness/server.js";

test("an installation can be moved, and serves from its own files alone", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "orrery-installed-"));
  t.after(() => rmSync(folder, { recursive: true }));
  execFileSync("cmake", ["--install", dirname(binary), "--prefix", join(folder, "first")]);
  const prefix = join(folder, "moved here");
  renameSync(join(folder, "first"), prefix);
  const links = readdirSync(prefix, { recursive: true, withFileTypes: true }).filter((file) => file.isSymbolicLink());
  assert.deepEqual(links, []);

  const server = await startServer({ program: join(prefix, "bin/orrery"), cwd: "/" });
  t.after(() => server.stop());
  await visit(server);
});
