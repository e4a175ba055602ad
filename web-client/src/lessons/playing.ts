import { baseUrl, pageName, replaceAddress } from "../address";
import { session } from "../page";
import { messageOf, request } from "../ui/api";
import { openSheet } from "../ui/sheet";
import type { Lesson } from "./lesson";
import { type Playing, playing } from "./state";

export const fetchLesson = (name: string): Promise<Lesson> =>
  request(session.url(`api/lessons/${encodeURIComponent(name)}`));

function addressOf(name: string, index = 0): { page: string; search: string } {
  const query = new URLSearchParams({
    ...(name !== "guide" && { name }),
    ...(index > 0 && { step: String(index + 1) }),
  }).toString();
  return { page: name === "guide" ? "guide" : "lesson", search: query && `?${query}` };
}

export function lessonUrl(name: string): string {
  const { page, search } = addressOf(name);
  return baseUrl() + page + search;
}

/** Flies to a link, taking control back from a pupil if need be. */
export async function flyTo(link: string): Promise<void> {
  await session.seat.peek()?.takeControl();
  session.open(link, !matchMedia("(prefers-reduced-motion: reduce)").matches);
}

/** A step past either end is ignored, as a clicker pressed once too often should be. */
export function play(next: Playing): void {
  const step = next.lesson.steps[next.index];
  if (!step) return;
  playing.value = next;
  if (!session.seat.peek())
    replaceAddress({ page: "", search: "", hash: "", ...(next.name && addressOf(next.name, next.index)) });
  void flyTo(step.link);
}

export function move(steps: number): void {
  const now = playing.peek();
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
  playing.value = undefined;
  if (openSheet.value === "contents") openSheet.value = undefined;
  if (!session.seat.peek()) replaceAddress({ page: "", search: "", hash: `#${session.link}` });
}

export async function playFromAddress(): Promise<void> {
  const query = new URLSearchParams(location.search);
  const name = pageName() === "guide" ? "guide" : query.get("name");
  try {
    if (!name) throw new Error("That address names no lesson.");
    const lesson = await fetchLesson(name);
    const index = Math.max(0, Math.min(lesson.steps.length, Number.parseInt(query.get("step") ?? "") || 1) - 1);
    session.link = lesson.steps[index]?.link ?? "";
    playing.value = { lesson, index, name };
  } catch (error) {
    session.say(messageOf(error));
    openSheet.value = "lessons";
  }
  session.connect();
}
