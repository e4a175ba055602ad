import { signal } from "@preact/signals";

import type { Lesson } from "./lesson";

export interface Playing {
  lesson: Lesson;
  index: number;
  /** The server's name for it. A draft or a file has none, and so no address. */
  name?: string;
}

export const playing = signal<Playing | undefined>(undefined);
