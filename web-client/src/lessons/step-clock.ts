// What a step's clock does. That is written in its link, which only the server reads and changes.
import { signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";

import { session } from "../page";
import { messageOf, request } from "../ui/api";
import { changeStep, draft } from "./draft";

export interface StepClock {
  paused: boolean;
  ending: "never" | "stop" | "loop";
  /** Of simulated time. Null where the link gives the end as a date. */
  amount: number | null;
  unit: string;
}

type Change = Partial<Record<keyof StepClock, string>>;

/** By link. Null for a link that has no clock. */
const clocks = signal<Record<string, StepClock | null | undefined>>({});

async function withClock(view: string, change: Change = {}): Promise<string> {
  const url = session.url("api/step-clock", { view, ...change });
  const { link, clock } = await request<{ link: string; clock: StepClock | null }>(url);
  clocks.value = { ...clocks.peek(), [link]: clock };
  return link;
}

/** The view of this moment, paused, so that it looks the same however long the teacher talks. */
export async function presentLink(): Promise<string> {
  const { fixed } = await session.links();
  return withClock(fixed, { paused: "1", ending: "never" }).catch(() => fixed);
}

export function useStepClock(link: string): StepClock | null | undefined {
  const clock = clocks.value[link];
  const live = session.connection.phase.value === "live";
  // A failure only hides the controls, until the next connection.
  useLayoutEffect(() => void (live && clock === undefined && withClock(link).catch(() => undefined)), [link, live]);
  return clock;
}

let changes = Promise.resolve();

/** Each change waits for the one before, whose link it starts from. */
export function changeClock(index: number, change: Change): void {
  changes = changes
    .then(async () => {
      const before = draft.peek().steps[index]?.link ?? "";
      const link = await withClock(before, change);
      if (draft.peek().steps[index]?.link === before) changeStep(index, { link });
    })
    .catch((error: unknown) => session.say(messageOf(error)));
}

/** Settles once the draft holds every change that was asked for. */
export const clocksChanged = (): Promise<void> => changes;
