// Debian's WebKitGTK, the engine of Safari. Playwright drives only its own build, so this speaks WebDriver.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";

import { until } from "./until.js";

/** The same server at an address that WebKit does not take for this machine, so the page is not a secure context. */
export const insecure = (url) => url.replace("127.0.0.1", "[::ffff:127.0.0.1]");

async function freePort() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address();
  listener.close();
  return port;
}

/** A driver takes one session at a time, so each user has one, on a screen of its own. */
async function startDriver() {
  const screen = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "900x700x24"], { stdio: ["ignore", "pipe", "ignore"] });
  const [display] = await once(screen.stdout, "data");
  const port = await freePort();
  const driver = spawn("WebKitWebDriver", [`--port=${port}`], {
    env: { ...process.env, DISPLAY: `:${Number(display)}`, GDK_BACKEND: "x11", NO_AT_BRIDGE: "1", no_proxy: "*" },
    stdio: "ignore",
  });
  const stop = () => [driver, screen].forEach((child) => child.kill());
  process.once("exit", stop);
  async function ask(method, path, body) {
    const answer = await fetch(`http://127.0.0.1:${port}/${path}`, { method, body: body && JSON.stringify(body) });
    const { value } = await answer.json();
    if (!answer.ok) throw new Error(`${path}: ${value.error} ${value.message}`);
    return value;
  }
  await until("WebKit's driver", () => ask("GET", "status").catch(() => false));
  return { ask, stop };
}

/** Opens `url` as a new user, until the test `t` ends. */
export async function openInWebKit(t, url) {
  const { ask, stop } = await startDriver();
  const { sessionId } = await ask("POST", "session", { capabilities: {} });
  t.after(() => ask("DELETE", `session/${sessionId}`).finally(stop));
  const tell = (path, body = {}) => ask("POST", `session/${sessionId}/${path}`, body);
  const evaluate = (action, ...args) => tell("execute/sync", { script: `return (${action})(...arguments)`, args });
  /** The first visible element of those selected whose label or text has these words. */
  const named = (selector, name) =>
    until(`${selector} called ${name}`, () =>
      evaluate(
        (among, words) =>
          [...document.querySelectorAll(among)].find((each) => {
            const label = each.getAttribute("aria-label") ?? (each.labels?.[0] ?? each).textContent;
            return each.getClientRects().length > 0 && label.includes(words);
          }),
        selector,
        name,
      ),
    );
  const on = (element, action, body) => tell(`element/${Object.values(element)[0]}/${action}`, body);
  const mouse = (...actions) => tell("actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
  await tell("url", { url });
  return {
    evaluate,
    named,
    async press(...names) {
      for (const name of names) await on(await named("button, a, [role=option]", name), "click");
    },
    type: async (label, text) => on(await named("input, textarea", label), "value", { text }),
    shows: (text) => until(text, () => evaluate((wanted) => document.body.innerText.includes(wanted), text)),
    drag: (fromX, toX) =>
      mouse(
        { type: "pointerMove", x: fromX, y: 200 },
        { type: "pointerDown", button: 0 },
        ...Array.from({ length: 20 }, (_, step) => [
          { type: "pointerMove", x: Math.round(fromX + ((toX - fromX) * (step + 1)) / 20), y: 200 },
          { type: "pause", duration: 40 },
        ]).flat(),
        { type: "pointerUp", button: 0 },
      ),
    reload: () => tell("refresh"),
    screenshot: async () => Buffer.from(await ask("GET", `session/${sessionId}/screenshot`), "base64"),
  };
}
