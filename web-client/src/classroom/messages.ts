// The messages of a class, as in docs/protocol.md.
import type { Point } from "../stream/messages";

export interface CaptionText {
  text: string;
  title?: string;
  step?: number;
  steps?: number;
}

export interface ClassState {
  code: string;
  teacher: boolean;
  teacherPresent: boolean;
  locked: boolean;
  mayExplore: boolean;
  exploring: boolean;
  handRaised: boolean;
  controller: string | null;
  caption: CaptionText | null;
}

export interface Pupil {
  id: string | number;
  name: string;
  handRaised: boolean;
  exploring: boolean;
  control: boolean;
  visible: boolean;
  slow: boolean;
}

export interface Roster {
  pupils: Pupil[];
  explorerLimit: number;
  restore: unknown;
}

declare module "../stream/messages" {
  interface Incoming {
    class: ClassState;
    pass: { pass: string };
    roster: Roster;
    pointer: Partial<Point>;
  }
}
