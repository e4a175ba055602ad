import { baseUrl, holdsLesson, linkInAddress, pageName, replaceAddress } from "../address";
import { session } from "../page";
import { messageOf, request } from "../ui/api";
import { openSheet } from "../ui/sheet";
import type { Lesson } from "./lesson";
import { prepare } from "./prepare";
import { mayPlay, type Playing, playing, presenter, wanted } from "./state";

export const fetchLesson = (name: string): Promise<Lesson> =>
  request(session.url(`api/lessons/${encodeURIComponent(name)}`));

function addressOf(name: string | undefined, index = 0): { page: string; search: string } {
  const query = new URLSearchParams({
    ...(name && name !== "guide" && { name }),
    ...(index > 0 && { step: String(index + 1) }),
  }).toString();
  return { page: name === "guide" ? "guide" : "lesson", search: query && `?${query}` };
}

export function lessonUrl(name: string): string {
  const { page, search } = addressOf(name);
  return baseUrl() + page + search;
}

const flies = (): boolean => !matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Flies to a link, taking control back from a pupil if need be. */
export function flyTo(view: string): void {
  if (session.steering.peek()) {
    session.open(view, flies());
  } else {
    session.send({ type: "control" });
    session.send({ type: "open", view, fly: flies() });
  }
}

/** Whether the server has turned down the link of the step that is being asked for. */
let refused = false;
session.on("error", ({ code }) => (refused = !!wanted.peek() && ["bad_link", "unknown_target"].includes(code)));

function showAlone(step: Playing, link: string): void {
  playing.value = step;
  // The server names a view only once it has settled, and the connection may drop in mid-flight.
  session.link = link;
  const { name, packed, index } = step;
  const address = (name ?? packed) === undefined ? { page: "", search: "" } : addressOf(name, index);
  if (!session.seat.peek()) replaceAddress({ ...address, hash: packed ? `#${packed}` : "" });
}

/** The caption follows the server's answer. What gets no answer is asked again on the next connection. */
async function askForWanted(): Promise<void> {
  const request = wanted.peek();
  if (!request || session.connection.phase.peek() !== "live") return;
  const step = request.to?.lesson.steps[request.to.index];
  const prepared = step && (await prepare(step));
  if (wanted.peek() !== request || session.connection.phase.peek() !== "live") return;
  if (prepared?.problem) session.say(prepared.problem);
  const present = presenter.peek();
  const link = prepared?.link ?? "";
  if (present) present(request.to && { ...request.to, link, question: prepared?.question }, flies());
  else session.open(link, flies());
  const answered = await session.connection.confirmed();
  if (answered && !refused && !present && request.to && wanted.peek()) showAlone(request.to, link);
  if (answered && wanted.peek() === request) wanted.value = undefined;
  refused = false;
}

session.connection.phase.subscribe(() => void askForWanted());

/** A step past either end is ignored, as a clicker pressed once too often should be. */
export function play(next: Playing): void {
  if (!mayPlay.peek() || !next.lesson.steps[next.index]) return;
  wanted.value = { to: next };
  void askForWanted();
}

export function move(steps: number): void {
  const now = wanted.peek()?.to ?? playing.peek();
  if (now) play({ ...now, index: now.index + steps });
}

const clickerKeys: Record<string, number | undefined> = { PageDown: 1, PageUp: -1 };

addEventListener("keydown", (event) => {
  const steps = playing.peek() && clickerKeys[event.key];
  if (!steps || event.ctrlKey || event.metaKey || document.activeElement?.matches("textarea, select")) return;
  event.preventDefault();
  if (!event.repeat) move(steps);
});

export function stopPlaying(): void {
  if (openSheet.value === "contents" || openSheet.value === "result") openSheet.value = undefined;
  if (presenter.peek()) {
    wanted.value = {};
    return void askForWanted();
  }
  playing.value = wanted.value = undefined;
  if (!session.seat.peek()) replaceAddress({ page: "", search: "", hash: `#${session.link}` });
}

export async function playFromAddress(): Promise<void> {
  const query = new URLSearchParams(location.search);
  const name = pageName() === "guide" ? "guide" : query.get("name");
  const packed = holdsLesson() ? linkInAddress() : undefined;
  if (packed) session.link = "";
  try {
    if (!name && !packed) throw new Error("That address names no lesson.");
    const lesson =
      name && !packed
        ? await fetchLesson(name)
        : await request<Lesson>(session.url("api/linked-lesson"), { method: "POST", body: packed });
    const index = Math.max(0, Math.min(lesson.steps.length, Number.parseInt(query.get("step") ?? "") || 1) - 1);
    const step = lesson.steps[index];
    session.link = step ? (await prepare(step)).link : "";
    playing.value = { lesson, index, ...(packed ? { packed } : { name: name ?? "" }) };
  } catch (error) {
    session.say(messageOf(error));
    openSheet.value = "lessons";
  }
  session.connect();
}
