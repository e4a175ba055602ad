// What the server has said of the class.
import { computed, signal } from "@preact/signals";

import { session } from "../page";
import type { Asking, ClassState, Roster } from "./messages";

export const classState = signal<ClassState | undefined>(undefined);
export const roster = signal<Roster | undefined>(undefined);
const lastAsked = signal<Asking | undefined>(undefined);
/** The class's present question. */
export const asked = computed(() => (lastAsked.value?.id === classState.value?.question ? lastAsked.value : undefined));

const ownId = signal<string | undefined>(undefined);
/** This page is the class's projector or dome. */
export const isScreen = computed(() => !classState.value?.teacher && !!ownId.value && classState.value?.screen === ownId.value);

export const roomCode = (): string => session.seat.peek()?.room ?? "";

session.on("question", (asking) => (lastAsked.value = asking));
session.on("pass", ({ id }) => (ownId.value = id));
