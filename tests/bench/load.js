// Runs the light client of load/main.cpp.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";

import { binary } from "../e2e/harness/server.js";

/** Resolves once all have connected, with `{ result }`: a promise of `{ cores, viewers }`. */
export async function startLoad(server, count, { warmUpS, seconds }, ...what) {
  const args = [server.port, count, warmUpS, seconds, ...what].map(String);
  const child = spawn(join(dirname(binary), "tests/load_client"), args, { stdio: ["ignore", "pipe", "inherit"] });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  await once(child, "spawn");
  if ((await lines.next()).done) throw new Error("The load client failed.");
  return { result: lines.next().then(({ value }) => JSON.parse(value)) };
}
