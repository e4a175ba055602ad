// The page at /embed. It shows a snapshot, and holds a session only while it is used or something moves in sight.
import "./embed.css";

import { effect } from "@preact/signals-core";

import { baseUrl, linkInAddress } from "../address";
import { element, session } from "../page";
import { isPassing, messageOf, Refusal, request } from "../ui/api";
import type { AboutFrame } from "./about";
import { cover, hidePoster, poster, showPoster, showProblem, wayOut } from "./cover";
import { Host, type Order } from "./host";

const idleAfterMs = 60_000;
const outOfSightMs = 3000;
const retryMs = 5000;

const { phase } = session.connection;
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const page = document.documentElement.classList;

let about: AboutFrame | undefined;
let inSight = false;
let usedMs = -Infinity;

const isResting = (): boolean => phase.peek() === "stopped";
const isSeen = (): boolean => inSight && !document.hidden;

async function ask(view: string): Promise<AboutFrame> {
  // Few heights, so that a CDN can share the answers.
  const height = String(Math.min(2048, 2 ** Math.ceil(Math.log2(Math.max(innerHeight, 128)))));
  for (;;) {
    try {
      return await request<AboutFrame>(session.url("api/embed", { view, height }));
    } catch (error) {
      if (!isPassing(error)) throw error;
      if (poster.hidden && isResting()) showProblem(messageOf(error));
      await new Promise((resolve) => setTimeout(resolve, retryMs));
    }
  }
}

function report(type: "ready" | "state" = "state"): void {
  const live = phase.peek() === "live";
  wayOut.href = `${baseUrl()}#${session.link}`;
  host.tell(type, {
    link: session.link,
    description: live ? session.description.peek() : (about?.description ?? ""),
    live,
    ...(live && { scene: session.scene.peek()?.name, status: session.status.peek() }),
  });
}

/** Settles once the server takes input. */
function wake(): Promise<void> {
  if (isResting()) {
    session.hasPicture.value = false;
    session.connect();
  }
  return new Promise((resolve) => {
    const stop = effect(() => {
      if (phase.value !== "live") return;
      queueMicrotask(() => stop());
      resolve();
    });
  });
}

function letGo(): void {
  page.remove("steered");
}

function rest(): void {
  letGo();
  session.connection.stop();
  showPoster(session.link);
  report();
}

function wakeIfMoving(): void {
  if (about?.moving && isSeen() && !calm.matches) void wake();
}

/** Shows a link without a session, unless it moves. One that does not open changes nothing. */
async function show(view: string): Promise<boolean> {
  try {
    about = await ask(view);
  } catch (error) {
    if (!about) showProblem(messageOf(error));
    host.tell("error", { code: error instanceof Refusal ? error.code : "failed", message: messageOf(error) });
    return false;
  }
  showProblem();
  poster.alt = about.description;
  if (session.link !== view) {
    session.open(view);
    if (isResting()) showPoster(view);
  }
  wakeIfMoving();
  return true;
}

async function obey(order: Order): Promise<void> {
  const flies = order.type === "orrery:open" && order.fly === true && !calm.matches;
  if (order.type === "orrery:report") {
    report();
  } else if (order.type === "orrery:open" && isResting() && !flies) {
    if (await show(order.view)) report();
  } else {
    usedMs = performance.now();
    await wake();
    if (order.type === "orrery:open") session.open(order.view, flies);
    else session.command(order.id, order.value);
  }
}

/** Rests if nobody would notice. The view has changed since it was opened, so the server is asked again. */
async function review(): Promise<void> {
  const isUnused = (): boolean => performance.now() - usedMs > idleAfterMs && !document.querySelector(".steered .sheet");
  const isUnneeded = (): boolean => !isResting() && (!isSeen() || isUnused());
  if (!isUnneeded()) return;
  about = await ask(session.link).catch(() => about);
  if (isUnneeded() && (!isSeen() || !about?.moving)) rest();
}

function sightChanged(): void {
  if (!isSeen()) letGo();
  if (isSeen()) wakeIfMoving();
  else setTimeout(() => void review(), outOfSightMs);
}

page.add("embedded");
showPoster(session.link);
const opened = show(session.link);
const host: Host = new Host(
  opened.then(async () => (about ?? (await ask("").catch(() => undefined)))?.allowedOrigins ?? []),
  obey,
);
void opened.then(() => report("ready"));

cover.addEventListener("click", () => {
  page.add("steered");
  session.canvas.focus({ preventScroll: true });
  void wake();
  import("../ui/start").catch(() => showProblem("The controls did not load. Reload the page to get them."));
});
addEventListener("blur", letGo);
for (const type of ["pointerdown", "click", "keydown", "wheel"]) {
  addEventListener(type, () => page.contains("steered") && (usedMs = performance.now()), { passive: true });
}
addEventListener("hashchange", () => void obey({ type: "orrery:open", view: linkInAddress() }));

let resized: ReturnType<typeof setTimeout> | undefined;
addEventListener("resize", () => {
  clearTimeout(resized);
  resized = setTimeout(() => isResting() && showPoster(session.link), 300);
});

new IntersectionObserver((changes) => {
  inSight = changes[changes.length - 1]?.isIntersecting ?? false;
  sightChanged();
}).observe(element("stage"));
document.addEventListener("visibilitychange", sightChanged);

setInterval(() => void review(), idleAfterMs / 3);
setInterval(() => isResting() && isSeen() && about?.realTime && showPoster(session.link, { afresh: true }), 60_000);

effect(() => {
  if (session.hasPicture.value && phase.value === "live") hidePoster();
});
session.on("state", () => report());
session.on("status", () => report());
session.on("error", ({ code, message }) => host.tell("error", { code, message }));
