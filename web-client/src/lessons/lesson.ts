// The lesson file of docs/http.md. The server reads and checks files; the page only writes them.

export interface Step {
  link: string;
  caption: string;
  title: string;
  /** How long a clip or a kiosk shows it. */
  seconds?: number;
}

export interface Lesson {
  title: string;
  description: string;
  steps: Step[];
  /** False if a kiosk is to stay on the last step. */
  loop?: boolean;
}

export const limits = { steps: 200, caption: 2000, title: 200, bytes: 256_000 };
export const untitled = "Untitled lesson";
export const stepCount = (count: number): string => `${count} ${count === 1 ? "step" : "steps"}`;

export function lessonFile({ title, description, steps, loop }: Lesson): { name: string; text: string } {
  const file = {
    kind: "orrery.lesson/1",
    title: title.trim() || untitled,
    ...(description && { description }),
    ...(loop === false && { loop }),
    steps: steps.map((step) => ({
      ...(step.title && { title: step.title }),
      caption: step.caption,
      link: step.link,
      ...(step.seconds && { seconds: step.seconds }),
    })),
  };
  const words = file.title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["lesson"];
  return { name: `${words.join("-")}.json`, text: `${JSON.stringify(file, null, 2)}\n` };
}
