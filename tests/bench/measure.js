import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";

import { startServer } from "../e2e/harness/server.js";

export const run = (program, args, options) => promisify(execFile)(program, args, { maxBuffer: 2 ** 30, ...options });

export function quantile(values, share) {
  const sorted = [...values].sort((a, b) => a - b);
  const place = (sorted.length - 1) * share;
  return (sorted[Math.floor(place)] + sorted[Math.ceil(place)]) / 2;
}

export const median = (values) => quantile(values, 0.5);

export async function elapsedMs(task) {
  const start = performance.now();
  await task();
  return performance.now() - start;
}

/** User and system time of all the server's threads. Linux counts it in hundredths of a second. */
export function cpuMs(server) {
  const fields = readFileSync(`/proc/${server.pid}/stat`, "utf8").split(") ")[1].split(" ");
  return 10 * (Number(fields[11]) + Number(fields[12]));
}

/** For how long, in all, the host of a virtual machine has kept its cores from it. */
export const stolenMs = () => 10 * Number(readFileSync("/proc/stat", "utf8").split(/\s+/)[8]);

/** `field` is VmRSS for the present resident size, or VmHWM for its peak. */
export function memoryMb(server, field = "VmRSS") {
  const status = readFileSync(`/proc/${server.pid}/status`, "utf8");
  return (Number(new RegExp(`${field}:\\s*(\\d+)`).exec(status)[1]) * 1024) / 1e6;
}

/** Each measurement has a fresh server, whose end also ends its viewers. */
export async function withServer(task, args = [], { program, env } = {}) {
  const server = await startServer({ args, program, env });
  try {
    return await task(server);
  } finally {
    await server.stop();
  }
}

export async function withFolder(task) {
  const folder = await mkdtemp(join(tmpdir(), "orrery-bench-"));
  try {
    return await task(folder);
  } finally {
    await rm(folder, { recursive: true });
  }
}

export const withNoShaderCompiled = (task, args) =>
  withFolder((cache) => withServer(task, args, { env: { MESA_SHADER_CACHE_DIR: cache } }));
