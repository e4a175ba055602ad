import { signal } from "@preact/signals";

import type { Lesson } from "./lesson";
import type { Prepared } from "./prepare";

export interface Playing {
  lesson: Lesson;
  index: number;
  /** The server's name for it. A draft or a file has none. */
  name?: string;
  /** What follows "#" in the link that it came in. */
  packed?: string;
}

/** The step whose view the server has opened. */
export const playing = signal<Playing | undefined>(undefined);
/** What was last asked for, until the server has answered. `to` is missing for the end of a class's lesson. */
export const wanted = signal<{ to?: Playing } | undefined>(undefined);
/** False for a pupil who shares the class's view. */
export const mayPlay = signal(true);
/** True for a pupil who is off on a class's task, whose view is shaped as a lesson's is. */
export const onTask = signal(false);
/** Set while this page leads a class. It asks the room for a step, and the room's answer sets `playing`. */
export const presenter = signal<((step: (Playing & Prepared) | undefined, fly: boolean) => void) | undefined>(
  undefined,
);
/** The lesson whose worksheet or link is being looked at. */
export const handout = signal<Lesson | undefined>(undefined);
