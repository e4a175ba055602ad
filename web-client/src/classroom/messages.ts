// The messages of a class, as in docs/protocol.md.
import type { Answer, Key, Question } from "../questions/question";
import type { Spread } from "../questions/spread";
import type { Point } from "../stream/messages";

export interface CaptionText {
  text: string;
  title?: string;
  step?: number;
  steps?: number;
  lesson?: string;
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
  /** The id of the present question. */
  question: string | null;
  recalls: number;
  /** The id of the member who is the projector or the dome. */
  screen: string | null;
  /** A pupil's, as the class sees it. */
  name?: string;
  restore: unknown;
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
  away: Pupil[];
  explorerLimit: number;
}

/** A question as every screen has it: with no key until the reveal. */
export interface Asking extends Question {
  id: string;
  reveal?: Key & { spread: Spread };
}

declare module "../stream/messages" {
  interface Incoming {
    class: ClassState;
    pass: { pass: string; id: string };
    roster: Roster;
    pointer: Partial<Point>;
    question: Asking;
    askAgain: { question: string };
    answered: { question: string; answer: Answer };
    answers: { question: string; answers: { id: string; name: string; answer: Answer }[] };
  }
}
