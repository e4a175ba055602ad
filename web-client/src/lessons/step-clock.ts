// A step's link is the server's, and opaque but for its `time:` token.

const clockToken = /;time:([^;]*)/g;
const clockSettings = (link: string): string[] => [...link.matchAll(clockToken)].pop()?.[1]?.split(",") ?? [];
const settingOf = (link: string, name: string): string | undefined =>
  clockSettings(link)
    .find((setting) => setting.startsWith(`${name}=`))
    ?.slice(name.length + 1);

function withSettings(link: string, replaced: RegExp, settings: string[]): string {
  const all = [...settings, ...clockSettings(link).filter((setting) => setting && !replaced.test(setting))];
  return link.replace(clockToken, "") + (all.length > 0 ? `;time:${all.join(",")}` : "");
}

export const hasClock = (link: string): boolean => link.includes(";t=");
export const isPaused = (link: string): boolean => clockSettings(link).includes("pause");

/** The same link with its clock stopped or running, at the same rate. */
export const withPause = (link: string, paused: boolean): string =>
  withSettings(link, /^pause$/, paused ? ["pause"] : []);

export type Ending = "never" | "stop" | "loop";
export const spanUnits = { s: 1, min: 60, h: 3600, d: 86_400 };

/** Of simulated time. */
export interface Span {
  amount: number;
  unit: string;
}

export function endingOf(link: string): Ending {
  if (!(settingOf(link, "for") ?? settingOf(link, "until"))) return "never";
  return clockSettings(link).includes("loop") ? "loop" : "stop";
}

/** Nothing where the link gives the end as a date. */
export function spanOf(link: string): Span | undefined {
  const [, amount, unit] = /^([\d.]+)(s|min|h|d)$/.exec(settingOf(link, "for") ?? "") ?? [];
  return unit && !settingOf(link, "until") ? { amount: Number(amount), unit } : undefined;
}

/** What passes in about the time that it takes to read a caption. */
export function usualSpan(link: string): Span {
  const seconds = 20 * (Math.abs(Number(settingOf(link, "rate"))) || 1);
  const [unit = "s", length = 1] =
    Object.entries(spanUnits)
      .filter(([, each]) => 2 * each <= seconds)
      .pop() ?? [];
  return { amount: Math.max(1, Math.round(seconds / length)), unit };
}

export function withEnding(link: string, ending: Ending, { amount, unit }: Span = usualSpan(link)): string {
  const settings = { never: [], stop: [`for=${amount}${unit}`], loop: ["loop", `for=${amount}${unit}`] }[ending];
  return withSettings(link, /^(loop$|for=|since=|until=)/, settings);
}
