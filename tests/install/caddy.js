// node caddy.js CADDY: the shipped Caddyfile passes the page and hides the metrics.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { startServer } from "../e2e/harness/server.js";
import { until } from "../e2e/harness/until.js";

const probe = createServer().listen(0, "127.0.0.1");
await once(probe, "listening");
const url = `http://127.0.0.1:${probe.address().port}`;
await once(probe.close(), "close");

const server = await startServer({ args: ["--base-path", "/sky"] });
const home = mkdtempSync(join(tmpdir(), "orrery-"));
const caddy = spawn(process.argv[2], ["run", "--config", "docker/Caddyfile"], {
  env: { HOME: home, ORRERY_DOMAIN: url, ORRERY_NODE: `127.0.0.1:${server.port}` },
  stdio: "ignore",
});
try {
  await until("Caddy to pass the page", async () => (await fetch(url).catch(() => undefined))?.ok);
  for (const path of ["/metrics", "/sky/metrics", "/%6Detrics?a=b"]) {
    assert.equal((await fetch(server.url + path.slice(1))).status, 200, path);
    assert.equal((await fetch(url + path)).status, 403, path);
  }
} finally {
  caddy.kill();
  await Promise.all([once(caddy, "exit"), server.stop()]);
  rmSync(home, { recursive: true });
}
