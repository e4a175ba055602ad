// The lesson file of docs/classroom.md. The server reads and checks files; the page only writes them.
import type { Question } from "../questions/question";

export interface Step {
  link: string;
  caption: string;
  title: string;
  /** How long a clip or a kiosk shows it. */
  seconds?: number;
  /** The link's place gives way to the home of whoever plays it. */
  home?: boolean;
  question?: Question;
}

export interface Lesson {
  title: string;
  description: string;
  steps: Step[];
  /** False if a kiosk is to stay on the last step. */
  loop?: boolean;
  ages?: string;
  standard?: string;
  unit?: string;
  order?: number;
}

export const limits = { steps: 200, caption: 2000, title: 200, bytes: 256_000 };
export const untitled = "Untitled lesson";
export const stepCount = (count: number): string => `${count} ${count === 1 ? "step" : "steps"}`;

export const hasQuestions = ({ steps }: Lesson): boolean => steps.some(({ question }) => question);
export const agesText = (ages: string): string => `Ages ${ages.replace("-", "–")}`;

/** One that any system can save. */
export function fileName(title: string, extension: string): string {
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["lesson"];
  return `${words.join("-")}.${extension}`;
}

export function lessonFile(lesson: Lesson): { name: string; text: string } {
  const { title, description, ages, standard, unit, order, steps, loop } = lesson;
  const file = {
    kind: "orrery.lesson/1",
    title: title.trim() || untitled,
    ...(description && { description }),
    ...(ages && { ages }),
    ...(standard && { standard }),
    ...(unit && { unit, order }),
    ...(loop === false && { loop }),
    steps: steps.map((step) => ({
      ...(step.title && { title: step.title }),
      caption: step.caption,
      link: step.link,
      ...(step.seconds && { seconds: step.seconds }),
      ...(step.home && { home: true }),
      question: step.question,
    })),
  };
  return { name: fileName(file.title, "json"), text: `${JSON.stringify(file, null, 2)}\n` };
}
