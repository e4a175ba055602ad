// All that the first frame needs. The panels, and Preact with them, load once it shows.
import "./style/base.css";

import { effect } from "@preact/signals-core";

import { pageName } from "./address";
import { syncAddress } from "./history";
import { listenToKeyboard } from "./input/keyboard";
import { listenToPointer } from "./input/pointer";
import { restoreNightMode } from "./night-mode";
import { element, session } from "./page";
import { asSentence } from "./sentence";
import type { Phase } from "./stream/connection";

const phaseWords: Record<Phase, string> = {
  connecting: "Connecting…",
  reconnecting: "Reconnecting…",
  full: "You will be let in as soon as there is room.",
  waiting: "Waiting for your teacher to come back…",
  live: "",
  stopped: "",
};

/** On the other pages, a lesson or a class, the panels decide what to connect to. */
const startsAlone = ["", "index.html", "settings", "about", "join"].includes(pageName());

/** These pages decide for themselves when to connect, and when to load the panels. */
const players: Record<string, (() => Promise<unknown>) | undefined> = {
  embed: () => import("./embed/frame"),
  kiosk: () => import("./kiosk/kiosk"),
};

function reportFailure(): void {
  element("connection").textContent = "The controls did not load. Reload the page to get them.";
}

restoreNightMode();
listenToPointer(session);
listenToKeyboard(session);
// A frame must leave its host's history alone, and a kiosk's address is its lesson.
const player = players[pageName()];
if (player) player().catch(reportFailure);
else syncAddress(session);
if (startsAlone) session.connect();

effect(() => {
  const { phase, refusal } = session.connection;
  const cause = phase.value === "full" ? `${asSentence(refusal)} ` : "";
  element("connection").textContent = cause + phaseWords[phase.value];
  document.body.dataset.phase = phase.value;
});

let panelsAsked = player !== undefined;
effect(() => {
  const stopped = session.connection.phase.value === "stopped";
  const nothingToWaitFor = session.hasPicture.value || session.notice.value !== undefined || stopped;
  if (panelsAsked || !nothingToWaitFor) return;
  panelsAsked = true;
  import("./ui/start").catch(reportFailure);
});
