// What the server has said of the class.
import { computed, signal } from "@preact/signals";

import { session } from "../page";
import type { Asking, ClassState, Roster } from "./messages";

export const classState = signal<ClassState | undefined>(undefined);
export const roster = signal<Roster | undefined>(undefined);
const lastAsked = signal<Asking | undefined>(undefined);
/** The class's present question. */
export const asked = computed(() => (lastAsked.value?.id === classState.value?.question ? lastAsked.value : undefined));

export const roomCode = (): string => session.seat.peek()?.room ?? "";

session.on("question", (asking) => (lastAsked.value = asking));
