// Entering and leaving a class, and what the server says of it meanwhile.
import { batch, effect, signal } from "@preact/signals";

import { holdsLesson, pageName, replaceAddress } from "../address";
import { mayPlay, onTask, playing, presenter, wanted } from "../lessons/state";
import { session } from "../page";
import type { Incoming } from "../stream/messages";
import { stayAwake } from "../ui/screen";
import { openSheet } from "../ui/sheet";
import { stored } from "../ui/storage";
import { bareCode } from "./code";
import { followRoom, present } from "./lesson";
import "./answering";
import "./asking";
import "./fit";
import { showPointer } from "./pointer-dot";
import { asked, classState, roomCode, roster } from "./state";
import { nickname, places, tickets } from "./tickets";

/** What the join form starts with, and why it is being shown again. */
export const joinAttempt = signal<{ code: string; problem?: string }>({ code: "" });
/** Kept by tab, so that a teacher can open the pupils' link in another and see what they see. */
export const leading = stored<{ code: string } | undefined>("leading", undefined, "sessionStorage");
/** The class that this tab joined as a pupil. */
const following = stored<string | undefined>("following", undefined, "sessionStorage");

const farewells: Record<string, string | undefined> = {
  class_ended: "The class has ended.",
  removed: "Your teacher has removed you from the class.",
  replaced: "You joined this class in another tab, so this one has left it.",
};

function handleError(code: string, error: Incoming["error"]): boolean {
  // Input that was on its way when control changed hands.
  if (error.code === "not_leader") return true;
  if (!error.fatal) return false;
  if (error.code === "class_ended" || error.code === "bad_token") {
    tickets.update(code, { token: undefined, restore: undefined, pass: undefined });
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

function enter(code: string, teaches: boolean, hello: () => Record<string, unknown>): void {
  batch(() => {
    leading.value = teaches ? { code } : undefined;
    following.value = teaches ? undefined : code;
    classState.value = wanted.value = undefined;
    stayAwake.value = true;
    replaceAddress({
      page: code,
      search: /[?&]src=/.test(location.search) ? location.search : "",
      ...(holdsLesson() && { hash: "" }),
    });
    session.connect({ room: code, hello, handles: (error) => handleError(code, error) });
  });
}

export function lead(code: string): void {
  enter(code, true, () => {
    const { token, restore } = tickets.get(code);
    return { token, restore };
  });
}

export function join(code: string): void {
  enter(code, false, () => {
    const { restore, view } = places.get(code);
    return { name: nickname.peek() || undefined, pass: tickets.get(code).pass, restore, view };
  });
  session.steering.value = false;
}

export function rename(name: string): void {
  nickname.value = name;
  if (session.connection.phase.peek() === "live") session.send({ type: "name", name });
  else session.connect(session.seat.peek());
}

/** Carries on alone, from the class's last view. */
function leave(): void {
  batch(() => {
    classState.value = roster.value = leading.value = following.value = openSheet.value = wanted.value = undefined;
    stayAwake.value = false;
    replaceAddress({ page: "", hash: session.link && `#${session.link}` });
    session.connect();
  });
}

/** The room keeps the place of a pupil who merely drops, so one who means to go gives it up first. */
export function walkOut(): void {
  if (classState.peek()?.exploring) session.send({ type: "explore", on: false });
  else if (session.steering.peek()) session.send({ type: "control" });
  session.send({ type: "hand", raised: false });
  places.update(roomCode(), { restore: undefined, view: undefined });
  leave();
}

export function enterFromAddress(): void {
  const code = bareCode(pageName());
  if (!tickets.get(code).token || following.peek() === code) {
    join(code);
    if (!nickname.peek()) openSheet.value = "name";
  } else if (leading.peek()?.code === code) {
    lead(code);
  } else {
    session.connect();
    askToJoin(code);
  }
}

/** A pupil's panels would hide the class's view, or steer it. */
function closePanels(): void {
  if (openSheet.peek() !== "name") openSheet.value = undefined;
}

session.on("class", (state) => {
  const recalled = state.recalls > (classState.peek()?.recalls ?? Infinity);
  const { code, teacher, restore } = state;
  classState.value = state;
  if (teacher) {
    tickets.update(code, { restore });
    followRoom(state.caption);
  } else {
    places.update(code, state.exploring ? { restore } : { restore, view: undefined });
    if (recalled) closePanels();
  }
});
session.on("state", ({ link }) => classState.peek()?.exploring && places.update(roomCode(), { view: link }));
session.on("pass", ({ pass }) => tickets.update(roomCode(), { pass }));
session.on("roster", (latest) => (roster.value = latest));
session.on("pointer", showPointer);
session.connection.phase.subscribe((phase) => phase !== "live" && showPointer({}));

effect(() => {
  const seated = session.seat.value !== undefined;
  presenter.value = seated && leading.value ? present : undefined;
  // A lesson of their own would hide the class's question from pupils, and could give them its answer.
  const isFree = classState.value?.exploring === true && !classState.value.question;
  mayPlay.value = !seated || leading.value !== undefined || isFree;
  onTask.value = classState.value?.exploring === true && asked.value?.kind === "task";
  // A pupil's own lesson ends when they come back to the class's view.
  if (!mayPlay.peek()) playing.value = wanted.value = undefined;
});
session.steering.subscribe((steers) => !steers && following.peek() && closePanels());
