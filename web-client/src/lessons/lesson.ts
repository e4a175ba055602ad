// The lesson file of docs/http.md. The server reads and checks files; the page only writes them.

export interface Step {
  link: string;
  caption: string;
  title: string;
}

export interface Lesson {
  title: string;
  description: string;
  steps: Step[];
}

export const limits = { steps: 200, caption: 2000, title: 200, bytes: 256_000 };
export const untitled = "Untitled lesson";

export function lessonFile({ title, description, steps }: Lesson): { name: string; text: string } {
  const file = {
    kind: "orrery.lesson/1",
    title: title.trim() || untitled,
    ...(description && { description }),
    steps: steps.map((step) => ({ ...(step.title && { title: step.title }), caption: step.caption, link: step.link })),
  };
  const words = file.title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["lesson"];
  return { name: `${words.join("-")}.json`, text: `${JSON.stringify(file, null, 2)}\n` };
}

// A step's link is the server's, and opaque but for its `time:` token.
const clockToken = /;time:([^;]*)/g;
const clockSettings = (link: string): string[] => [...link.matchAll(clockToken)].pop()?.[1]?.split(",") ?? [];

export const hasClock = (link: string): boolean => link.includes(";t=");
export const isPaused = (link: string): boolean => clockSettings(link).includes("pause");

/** The same link with its clock stopped or running, at the same rate. */
export function withPause(link: string, paused: boolean): string {
  const settings = [
    ...(paused ? ["pause"] : []),
    ...clockSettings(link).filter((setting) => setting && setting !== "pause"),
  ];
  return link.replace(clockToken, "") + (settings.length > 0 ? `;time:${settings.join(",")}` : "");
}
