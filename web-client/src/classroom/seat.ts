// Entering and leaving a class, and what the server says of it meanwhile.
import { batch, effect, signal } from "@preact/signals";

import { pageName, replaceAddress } from "../address";
import { type Playing, playing } from "../lessons/state";
import { session } from "../page";
import type { Incoming } from "../stream/messages";
import { stayAwake } from "../ui/screen";
import { openSheet } from "../ui/sheet";
import { stored } from "../ui/storage";
import { bareCode } from "./code";
import type { ClassState, Roster } from "./messages";
import { nickname, ticketFor, updateTicket } from "./tickets";

export const classState = signal<ClassState | undefined>(undefined);
export const roster = signal<Roster | undefined>(undefined);
/** What the join form starts with, and why it is being shown again. */
export const joinAttempt = signal<{ code: string; problem?: string }>({ code: "" });
/** Kept by tab, so that a teacher can open the pupils' link in another and see what they see. */
export const leading = stored<{ code: string; playing?: Playing } | undefined>("leading", undefined, "sessionStorage");

const farewells: Record<string, string | undefined> = {
  class_ended: "The class has ended. You can go on looking around.",
  removed: "Your teacher has removed you from the class.",
  replaced: "You joined this class in another tab, so this one has left it.",
};

function handleError(code: string, error: Incoming["error"]): boolean {
  // Input that was on its way when control changed hands.
  if (error.code === "not_leader") return true;
  if (!error.fatal) return false;
  if (error.code === "class_ended" || error.code === "bad_token") {
    updateTicket(code, { token: undefined, restore: undefined, pass: undefined });
  }
  leave();
  const farewell = farewells[error.code];
  if (farewell) session.say(farewell);
  else askToJoin(code, error.message);
  return true;
}

function askToJoin(code: string, problem?: string): void {
  joinAttempt.value = { code, problem };
  openSheet.value = "join";
}

function enter(code: string, hello: () => Record<string, unknown>): void {
  replaceAddress({ page: code, search: /[?&]src=/.test(location.search) ? location.search : "" });
  stayAwake.value = true;
  session.connect({
    room: code,
    hello,
    handles: (error) => handleError(code, error),
    async takeControl() {
      if (session.steering.peek() || !leading.peek()) return;
      session.send({ type: "control" });
      await session.next("state");
    },
  });
}

export function lead(code: string): void {
  leading.value = { code, playing: playing.peek() };
  enter(code, () => {
    const { token, restore } = ticketFor(code);
    return { token, restore };
  });
}

/** Also changes the pupil's name: the pass keeps their place. */
export function join(code: string): void {
  batch(() => {
    leading.value = playing.value = undefined;
    session.steering.value = false;
  });
  enter(code, () => ({ view: undefined, name: nickname.peek() || undefined, pass: ticketFor(code).pass }));
}

/** Carries on alone, from the class's last view. */
export function leave(): void {
  batch(() => {
    classState.value = roster.value = leading.value = openSheet.value = undefined;
    stayAwake.value = false;
    replaceAddress({ page: "", hash: session.link && `#${session.link}` });
    session.connect();
  });
}

export function enterFromAddress(): void {
  const code = bareCode(pageName());
  const led = leading.peek();
  if (led?.code === code && ticketFor(code).token) {
    playing.value = led.playing;
    lead(code);
  } else if (ticketFor(code).token && !ticketFor(code).pass) {
    session.connect();
    askToJoin(code);
  } else {
    join(code);
    if (!nickname.peek()) openSheet.value = "name";
  }
}

function sendCaption(): void {
  const now = playing.peek();
  const step = now?.lesson.steps[now.index];
  const caption = step && {
    text: step.caption,
    title: step.title,
    step: now.index + 1,
    steps: now.lesson.steps.length,
  };
  session.send({ type: "caption", text: "", title: "", ...caption });
}

session.on("class", (state) => {
  const first = classState.peek() === undefined;
  classState.value = state;
  if (first && state.teacher && playing.peek()) sendCaption();
});
session.on("pass", ({ pass }) => updateTicket(session.seat.peek()?.room ?? "", { pass }));
session.on("roster", (latest) => {
  roster.value = latest;
  updateTicket(session.seat.peek()?.room ?? "", { restore: latest.restore });
});

effect(() => {
  const now = playing.value;
  const led = leading.peek();
  if (!led || !session.seat.peek()) return;
  leading.value = { ...led, playing: now };
  sendCaption();
});

// A pupil's own lesson ends when they come back to the class's view.
effect(() => {
  if (session.seat.value && !leading.value && !session.steering.value) playing.value = undefined;
});
