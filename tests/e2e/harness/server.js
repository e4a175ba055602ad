// Starts the real binary on a free port.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";

export const binary =
  process.env.ORRERY_BINARY ?? fileURLToPath(new URL("../../../build/release/orrery", import.meta.url));

/**
 * Resolves once `orrery serve ...args` can serve a frame. `url` ends in a slash.
 * The server has a secret of its own, so it writes nothing to the user's state folder.
 */
export async function startServer({ args = [], env = {}, port = 0, program = binary, cwd } = {}) {
  const child = spawn(program, ["serve", "--port", String(port), ...args], {
    cwd,
    env: { ...process.env, ORRERY_SECRET: "a secret for the tests, and for nothing else", ...env },
    stdio: ["ignore", "ignore", "pipe"],
  });
  const killChild = () => child.kill("SIGKILL");
  process.once("exit", killChild);
  child.once("exit", () => process.off("exit", killChild));

  let log = "";
  const boundPort = await new Promise((resolve, reject) => {
    child.once("error", reject);
    child.once("close", (code) => reject(new Error(`orrery exited with ${code} before it was ready:\n${log}`)));
    child.stderr.setEncoding("utf8").on("data", (text) => {
      log += text;
      const address = /http:\/\/\S+:(\d+)\//.exec(log);
      if (address) resolve(Number(address[1]));
    });
  });

  const url = `http://127.0.0.1:${boundPort}/`;
  return {
    url,
    port: boundPort,
    pid: child.pid,
    log: () => log,
    /** The JSON answer of a route, such as `json("api/view", { view: "saturn" })`. */
    async json(route, query = {}) {
      const response = await fetch(`${url}${route}?${new URLSearchParams(query)}`);
      if (!response.ok) throw new Error(`${route} answered ${response.status}: ${await response.text()}`);
      return response.json();
    },
    /** Resolves with the exit code, or null when the signal ended it. */
    async stop(signal = "SIGKILL") {
      if (child.exitCode === null && child.signalCode === null) {
        child.kill(signal);
        await once(child, "exit");
      }
      return child.exitCode;
    },
  };
}
