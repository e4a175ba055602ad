// The binary's subcommands, options and exit codes.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, describe, test } from "node:test";

import { launchBrowser, openPage, painted } from "./harness/browser.js";
import { binary, startServer } from "./harness/server.js";
import { patienceMs, until } from "./harness/until.js";
import { Viewer } from "./harness/viewer.js";

describe("the command line", () => {
  const folder = mkdtempSync(join(tmpdir(), "orrery-"));
  after(() => rmSync(folder, { recursive: true }));

  const run = (args, env = {}) =>
    spawnSync(resolve(binary), args, {
      cwd: folder,
      env: { ...process.env, ORRERY_SECRET: "a secret for the tests", ORRERY_PORT: "0", ...env },
      encoding: "utf8",
      timeout: patienceMs,
    });

  async function serve(t, options) {
    const server = await startServer(options);
    t.after(() => server.stop());
    return server;
  }

  const startClass = async (server) => (await fetch(`${server.url}api/rooms`, { method: "POST" })).json();

  test("snapshot writes the server's picture, from any folder and with no home or display", async (t) => {
    const view = "sun/earth/moon@0,0,3.3Mm;t=9233.1234jd";
    const server = await serve(t);
    for (const [file, route] of [["moon.PNG", "snapshot.png"], ["moon.jpeg", "snapshot.jpg"]]) {
      const args = ["snapshot", `http://localhost:4177/#${view}`, "-o", file, "--size", "200x101"];
      const { status, stderr } = run(args, { HOME: "/dev/null", DISPLAY: "", ORRERY_PORT: "unrelated" });
      assert.equal(status, 0, stderr);
      const served = await fetch(`${server.url}${route}?view=${view}&width=200&height=101`);
      assert.ok(readFileSync(join(folder, file)).equals(Buffer.from(await served.arrayBuffer())), file);
    }
  });

  test("a wrong call or a refused file exits with 2 and names the cause", () => {
    mkdirSync(join(folder, "faulty/lessons"), { recursive: true });
    writeFileSync(join(folder, "faulty/lessons/tides.json"), "{");
    for (const [call, cause, env] of [
      ["", /Usage/],
      ["paint", /paint/],
      ["serve --colour", /--colour/],
      ["serve --port 65536", /--port .*"65536"/],
      ["serve", /ORRERY_MAX_SESSIONS.*"many"/, { ORRERY_MAX_SESSIONS: "many" }],
      ["serve", /--class/, { ORRERY_CLASS: "perhaps" }],
      ["serve --public-url sky.example", /--public-url .*https:/],
      ["serve --trusted-proxies 10.0.0.1,10.0.0.0/33", /"10.0.0.0\/33"/],
      ["serve --data nowhere", /nowhere/],
      ["serve --data faulty", /tides\.json: .*not JSON/],
      ["snapshot mars", /--output/],
      ["snapshot mars -o no.gif", /\.png or \.jpg/],
      ["snapshot mars -o nowhere/no.png", /nowhere/],
      ["snapshot mars -o no.png --size 4097x1", /4096x4096/],
      ["snapshot mars -o no.png --size 500", /"500"/],
      ["snapshot krypton -o no.png", /krypton/],
      ["snapshot mars;fov=wide -o no.png", /fov/],
    ]) {
      const { status, stderr } = run(call.split(" ").filter(Boolean), env);
      assert.match(stderr, cause, call);
      assert.equal(status, 2, call);
    }
    assert.ok(!existsSync(join(folder, "no.png")));
  });

  test("any other failure exits with 1", async (t) => {
    const server = await serve(t);
    const port = ["--port", String(server.port)];
    const taken = run(["serve", ...port]);
    assert.match(taken.stderr, /already in use/);
    assert.equal(taken.status, 1);
    const needsGpu = run(["snapshot", "mars", "-o", "gpu.png", "--require-gpu"]);
    assert.equal(needsGpu.status, (await server.json("healthz")).gpu ? 0 : 1, needsGpu.stderr);
    assert.equal(run(["health", ...port]).status, 0);
    await server.stop();
    assert.equal(run(["health", ...port]).status, 1);
  });

  test("each option of serve has a variable, and is in docs/cli.md", () => {
    const manual = readFileSync(new URL("../../docs/cli.md", import.meta.url), "utf8");
    const help = run(["serve", "--help"]).stdout;
    const options = [...help.matchAll(/^ {2}--([a-z-]+)/gm)].map((match) => match[1]);
    assert.ok(options.includes("max-sessions"));
    for (const option of options) {
      assert.ok(help.includes(`Env:ORRERY_${option.toUpperCase().replaceAll("-", "_")})`), option);
      assert.ok(new RegExp(`\\| \`--${option}[ \`]`).test(manual), `--${option} is not in the manual`);
    }
  });

  test("variables configure the server, and options win over them", async (t) => {
    const env = { ORRERY_MAX_SESSIONS: "1", ORRERY_PORT: "1", ORRERY_CLASS: "false", ORRERY_ACCESS_KEY: "" };
    const server = await serve(t, { env: { ...env, ORRERY_FRAME_ANCESTORS: "https://a.example/, https://B.example" } });
    assert.notEqual(server.port, 1);
    assert.match(server.log(), /http:\/\/127\.0\.0\.1:/);
    assert.match((await fetch(server.url)).headers.get("content-security-policy"), /'self' https:\/\/a\.example https:\/\/b\.example$/);
    await (await Viewer.connect(server)).next("state");
    assert.equal((await (await Viewer.connect(server)).next("error")).code, "server_full");
    assert.equal((await fetch(`${server.url}readyz`)).status, 503);
  });

  test("a secret is made once, kept private, and outlives kill -9", async (t) => {
    const options = { env: { ORRERY_SECRET: "", STATE_DIRECTORY: "", XDG_STATE_HOME: join(folder, "state") } };
    const first = await serve(t, options);
    const { code, token } = await startClass(first);
    await first.stop();
    assert.equal(statSync(join(folder, "state/orrery/secret")).mode & 0o777, 0o600);
    const teacher = await Viewer.connect(await serve(t, options), { room: code, token });
    assert.equal((await teacher.next("class")).teacher, true);

    const homeless = await serve(t, { ...options, args: ["--state-dir", "/dev/null/orrery"] });
    assert.match(homeless.log(), /classes will not survive a restart/);
    assert.equal((await (await Viewer.connect(homeless, { room: code, token })).next("error")).code, "bad_token");
  });

  test("the log is JSON on request, and holds no name, code or token", async (t) => {
    const server = await serve(t, { args: ["--log-format", "json", "--log-level", "debug"] });
    const { code, token } = await startClass(server);
    await (await Viewer.connect(server, { room: code, token })).next("class");
    const { pass } = await (await Viewer.connect(server, { room: code, name: "Nickname" })).next("pass");
    await fetch(server.url + code);
    await server.stop("SIGINT");
    await until("the last line", () => /stopped"}\n/.test(server.log()));
    const events = server.log().trim().split("\n").map((line) => JSON.parse(line));
    assert.ok(events.some(({ route, status }) => route === "/api/rooms" && status === "201"));
    for (const text of [code, token, pass, "Nickname"]) assert.ok(!server.log().includes(text), text);
  });

  test("under a sub-path, a browser gives the access key once and keeps its link", async (t) => {
    const server = await serve(t, { args: ["--access-key", "open sesame", "--base-path", "sky/"] });
    const browser = await launchBrowser();
    const page = await openPage(t, browser, `${server.url}sky#saturn`);
    t.after(() => browser.close());
    await page.getByLabel("Access key").fill("open sesame");
    await page.keyboard.press("Enter");
    await painted(page);
    assert.match(page.url(), /\/sky\/#(sun\/)?saturn/);

    await page.goto(`${server.url}sky/share?view=mars;t=9233.5jd`);
    await page.waitForURL(/\/sky\/#(sun\/)?mars/);
    await painted(page);
  });
});
