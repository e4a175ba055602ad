// Three real nodes behind Debian's HAProxy, with the shipped configuration, all on loopback.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";

import { startServer } from "./server.js";
import { until } from "./until.js";

const shippedConfiguration = readFileSync(new URL("../../../docker/haproxy.cfg", import.meta.url), "utf8");

async function freePorts(count) {
  const holders = Array.from({ length: count }, () => createServer().listen(0, "127.0.0.1"));
  await Promise.all(holders.map((holder) => once(holder, "listening")));
  const ports = holders.map((holder) => holder.address().port);
  await Promise.all(holders.map((holder) => once(holder.close(), "close")));
  return ports;
}

function makeCertificate(file) {
  const options = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=localhost";
  execFileSync("openssl", [...options.split(" "), "-keyout", `${file}.key`, "-out", file], { stdio: "ignore" });
}

export class Cluster {
  nodes = [];
  log = "";

  /** `args` are the nodes' options, and `env` holds variables of the proxy's configuration. */
  static async start({ args = [], env = {}, basePath = "" } = {}) {
    const cluster = new Cluster();
    cluster.args = ["--trusted-proxies", "127.0.0.1", "--base-path", basePath || "/", ...args];
    cluster.nodes = await Promise.all([1, 2, 3].map(() => startServer({ args: cluster.args })));
    const [http, https, peer] = await freePorts(3);
    cluster.url = `https://127.0.0.1:${https}${basePath}/`;
    cluster.plainUrl = `http://127.0.0.1:${http}${basePath}/`;
    cluster.#startProxy({
      ORRERY_PROXY_HTTP: `127.0.0.1:${http}`,
      ORRERY_PROXY_HTTPS: `127.0.0.1:${https}`,
      ORRERY_PROXY_PEER: `127.0.0.1:${peer}`,
      ...Object.fromEntries(cluster.nodes.map(({ port }, index) => [`ORRERY_NODE${index + 1}`, `127.0.0.1:${port}`])),
      ...env,
    });
    await cluster.allUp();
    return cluster;
  }

  #folder = mkdtempSync(join(tmpdir(), "orrery-cluster-"));
  #proxy;

  #startProxy(env) {
    const [configuration, certificate, master] = ["haproxy.cfg", "tls.pem", "master"].map((name) =>
      join(this.#folder, name),
    );
    writeFileSync(configuration, shippedConfiguration);
    makeCertificate(certificate);
    this.#proxy = spawn("haproxy", ["-W", "-db", "-S", master, "-f", configuration], {
      env: { PATH: `${process.env.PATH}:/usr/sbin`, ORRERY_PROXY_CERTIFICATE: certificate, ...env },
      stdio: ["ignore", "pipe", "pipe"],
    });
    for (const stream of [this.#proxy.stdout, this.#proxy.stderr]) stream.on("data", (line) => (this.log += line));
    process.once("exit", () => this.#proxy.kill());
  }

  /** Nothing while the proxy is starting or reloading. */
  #ask(command) {
    if (this.#proxy.exitCode !== null) throw new Error(`haproxy exited:\n${this.log}`);
    return text(connect(join(this.#folder, "master")).end(`${command}\n`)).catch(() => "");
  }

  /** The servers that the proxy holds to be "UP" or "DOWN", such as "rooms/node1". One on its way is neither. */
  async servers(state) {
    const rows = (await this.#ask("@1 show stat")).split("\n").map((line) => line.split(","));
    return rows.filter((row) => /^node/.test(row[1]) && row[17] === state).map((row) => `${row[0]}/${row[1]}`);
  }

  allUp() {
    return until("the proxy to see every node", async () => (await this.servers("UP")).length === 2 * this.nodes.length);
  }

  /** One figure of each node's /healthz, such as "rooms". */
  count(figure) {
    return Promise.all(this.nodes.map(async (node) => (await node.json("healthz"))[figure]));
  }

  /** Starts a node that has ended, on its old port. */
  async revive(index) {
    this.nodes[index] = await startServer({ args: this.args, port: this.nodes[index].port });
    await this.allUp();
  }

  /** As docs/deploy.md says to: a line at the end of each backend, and a reload. */
  async addNode() {
    const node = await startServer({ args: this.args });
    this.nodes.push(node);
    const withFourth = shippedConfiguration.replace(
      /^ +server node3 \S+( cookie 3)?$/gm,
      (line, cookie) => `${line}\n    server node4 127.0.0.1:${node.port}${cookie ? " cookie 4" : ""}`,
    );
    writeFileSync(join(this.#folder, "haproxy.cfg"), withFourth);
    await this.#hasItsTable();
    this.#proxy.kill("SIGUSR2");
    await this.allUp();
    await this.#hasItsTable();
  }

  /** A new proxy waits up to 10 s for an older one's table of rooms, and until then would hand none on. */
  #hasItsTable() {
    const [local, remote] = [1, 2];
    return until("the proxy to have its table", async () => {
      const flags = Number(/ flags=(0x\w+)/.exec(await this.#ask("@1 show peers"))?.[1]);
      return (flags & local) !== 0 && (flags & remote) !== 0;
    });
  }

  async stop() {
    await Promise.all([once(this.#proxy, "exit"), this.#proxy.kill(), ...this.nodes.map((node) => node.stop())]);
    rmSync(this.#folder, { recursive: true });
  }
}
