import type { ComponentType } from "preact";

import type { SceneStatus } from "../stream/messages";

type Slot<Status> = ComponentType<{ status: Status }>;

/**
 * A scene's part of the page. The shell gives every scene Home, Share, the menu, layer switches and the help,
 * from the server's tables; a scene adds the rest in these slots. For a follower they are disabled or left out.
 */
export interface SceneModule<Status extends SceneStatus = SceneStatus> {
  /** Top left, after the Home button. */
  Title?: Slot<Status>;
  /** Buttons with `look="tool"`, top right. */
  Tools?: Slot<Status>;
  /** Elements of the class `bar`, along the bottom. */
  Dock?: Slot<Status>;
  /** Sheets, tooltips and listeners. It stays when the panels are hidden, and for a follower. */
  Overlay?: Slot<Status>;
  /** More for the Layers sheet, above the switches. */
  LayerExtras?: Slot<Status>;
  /** Its rarer choices, after the first group of switches. */
  LayerChoices?: Slot<Status>;
  /** More rows for the menu. */
  MenuExtras?: Slot<Status>;
  /** What to know before sending its link. */
  ShareExtras?: Slot<Status>;
  /** `pan`: right-drag, Shift-drag and two fingers send pan drags. `hover`: the pointer's moves are sent. */
  gestures?: { pan?: boolean; hover?: boolean };
  /** For the help: each gesture and what it does. */
  gestureHelp: readonly (readonly [gesture: string, effect: string])[];
  /** Whether the picture's top left, under the title, must be left clear. */
  usesCorner?: (status: Status) => boolean;
  /** What it shows, whatever the time. With this, Share offers "always now" and "tonight". */
  subjectAtAnyTime?: (status: Status) => string;
}

/** The shell passes each slot the status of that scene alone, so the type can be forgotten. */
export function defineScene<Status extends SceneStatus>(scene: SceneModule<Status>): SceneModule {
  return scene as unknown as SceneModule;
}
