// The last release, built from this repository's history into build/released.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import { run } from "./measure.js";

const commit = "65045d4";
const root = fileURLToPath(new URL("../..", import.meta.url));

export async function releasedProgram() {
  const folder = join(root, "build/released");
  const program = join(folder, "build/release/orrery");
  if (existsSync(program)) return program;
  console.error(`orrery: building ${commit}, to measure beside it`);
  if (!existsSync(folder)) await run("git", ["clone", "--quiet", root, folder]);
  await run("git", ["checkout", "--quiet", commit], { cwd: folder });
  await run(join(folder, "scripts/build"));
  return program;
}
