// The page at /kiosk: a lesson that plays by itself until somebody touches it.
import "./kiosk.css";

import { effect, signal, untracked } from "@preact/signals";
import { type JSX, render } from "preact";

import { linkInAddress } from "../address";
import { Caption } from "../lessons/caption";
import { element, session } from "../page";
import { isPassing, messageOf, request } from "../ui/api";
import { stayAwake } from "../ui/screen";
import { openSheet } from "../ui/sheet";
import { Button } from "../ui/widgets";
import { barWaysOut } from "./ways-out";

interface Programme {
  title: string;
  loop: boolean;
  steps: { link: string; title: string; caption: string; seconds: number }[];
}

const retryMs = 5000;
const query = new URLSearchParams(location.search);
const idleMs = 1000 * Math.min(3600, Math.max(2, Number.parseFloat(query.get("idle") ?? "") || 60));

const programme = signal<Programme | undefined>(undefined);
/** Counts on through every round, so that a lesson of one step starts again too. */
const turn = signal(0);
const visited = signal(false);

let idleTimer: ReturnType<typeof setTimeout> | undefined;

/** With the step that was interrupted, or from the start if the lesson had ended. */
function resume(): void {
  const { loop, steps = [] } = programme.peek() ?? {};
  clearTimeout(idleTimer);
  if (!loop && turn.peek() === steps.length - 1) turn.value = 0;
  openSheet.value = session.notice.value = undefined;
  visited.value = false;
}

function handOver(): void {
  visited.value = true;
  clearTimeout(idleTimer);
  idleTimer = setTimeout(resume, idleMs);
}

/** A step's time runs only while there is a connection, and it starts again after a gap. */
function playStep({ steps, loop }: Programme): (() => void) | undefined {
  const step = steps[turn.value % steps.length];
  if (!step || visited.value || session.connection.phase.value !== "live") return undefined;
  const flies = session.hasPicture.peek() && !matchMedia("(prefers-reduced-motion: reduce)").matches;
  untracked(() => session.open(step.link, flies));
  if (turn.value + 1 === steps.length && !loop) return undefined;
  const timer = setTimeout(() => turn.value++, 1000 * step.seconds);
  return () => clearTimeout(timer);
}

function Kiosk(): JSX.Element | null {
  const steps = programme.value?.steps ?? [];
  const index = turn.value % steps.length;
  const step = steps[index];
  if (visited.value) {
    return (
      <div class="bar kiosk-return">
        <Button label="Back to the tour" onClick={resume} />
      </div>
    );
  }
  if (!step) return null;
  return (
    <Caption text={step.caption} title={step.title} step={index + 1} steps={steps.length}>
      <p class="quiet kiosk-hint">Touch to explore</p>
    </Caption>
  );
}

/** The lesson that the address names, or holds as a lesson's link does. */
async function fetchProgramme(): Promise<Programme> {
  const [name, packed] = [query.get("name"), linkInAddress()];
  if (name || !packed) return request(session.url("api/kiosk", { name: name ?? "guide" }));
  const lesson = await request(session.url("api/linked-lesson"), { method: "POST", body: packed });
  return request(session.url("api/kiosk"), { method: "POST", body: JSON.stringify(lesson) });
}

async function start(): Promise<void> {
  const loaded = await fetchProgramme();
  await import("../ui/start");
  const layer = Object.assign(document.createElement("div"), { id: "kiosk" });
  element("panels").after(layer);
  render(<Kiosk />, layer);
  programme.value = loaded;
  session.neverTall.value = stayAwake.value = true;
  session.link = loaded.steps[0]?.link ?? "";
  session.connect();
  effect(() => playStep(loaded));
  effect(() => void document.documentElement.classList.toggle("touring", !visited.value));
  // Nobody is there to reload the page.
  setInterval(() => session.connection.phase.peek() === "stopped" && session.connect(), retryMs);
  for (const type of ["pointerdown", "keydown", "wheel"]) addEventListener(type, handOver, { capture: true, passive: true });
  addEventListener("pointermove", ({ buttons }) => buttons > 0 && handOver());
}

function keepStarting(): void {
  start().catch((error: unknown) => {
    element("connection").textContent = messageOf(error);
    if (isPassing(error)) setTimeout(keepStarting, retryMs);
  });
}

barWaysOut();
keepStarting();
