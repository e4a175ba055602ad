import { setTimeout as sleep } from "node:timers/promises";

/** Long enough for a loaded machine. Only a failing test waits this long. */
export const patienceMs = 30_000;

/** Resolves with the first truthy value of `probe`. `what` completes "timed out waiting for". */
export async function until(what, probe, timeoutMs = patienceMs) {
  const deadline = performance.now() + timeoutMs;
  for (;;) {
    const value = await probe();
    if (value) return value;
    if (performance.now() > deadline) throw new Error(`timed out waiting for ${what}`);
    await sleep(40);
  }
}
