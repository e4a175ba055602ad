import { furthestT, secondsPerDay } from "./calendar";

/** It read `t` when the server's time was `atUnixS`. */
export interface Clock {
  t: number;
  atUnixS: number;
  rate: number;
  paused: boolean;
  /** It shows the present. */
  live?: boolean;
  /** Where it stops; or with `since`, the ends of its loop. */
  until?: number;
  since?: number;
  /** It runs in jumps of so many seconds. */
  every?: number;
}

export interface Place {
  timeZone?: string;
  latitudeDeg: number;
  longitudeDeg: number;
}

export function readClock({ t, atUnixS, rate, paused, until, since, every }: Clock, serverUnixS: number): number {
  const runS = paused ? 0 : (serverUnixS - atUnixS) * rate;
  const run = t + (runS - (every ? runS % every : 0)) / secondsPerDay;
  if (until !== undefined && since !== undefined) {
    const end = rate > 0 ? Math.max(since, until) : Math.min(since, until);
    const start = since + until - end;
    return (run - end) * rate > 0 ? start + ((run - end) % (end - start)) : run;
  }
  if (until !== undefined && (until - t) * (run - until) > 0) return until;
  return Math.max(-furthestT, Math.min(furthestT, run));
}

export const unitSeconds = {
  year: 365.25 * secondsPerDay,
  month: (365.25 / 12) * secondsPerDay,
  week: 7 * secondsPerDay,
  day: secondsPerDay,
  hour: 3600,
  minute: 60,
  second: 1,
};

const rounded = (value: number): string => value.toLocaleString("en", { maximumFractionDigits: value < 10 ? 1 : 0 });

function speedWords(speed: number): string {
  if (speed === 1) return "Normal speed";
  if (speed < 1) return `${rounded(1 / speed)}× slower`;
  const [unit, seconds] = Object.entries(unitSeconds).find(([, length]) => speed >= length * 0.999) ?? ["second", 1];
  if (unit === "second") return `${rounded(speed)}× faster`;
  const count = rounded(speed / seconds);
  return `${count} ${unit}${count === "1" ? "" : "s"} a second`;
}

export function rateWords({ rate, paused, live }: Pick<Clock, "rate" | "paused" | "live">): string {
  if (live) return "Now";
  if (paused || rate === 0) return "Paused";
  return speedWords(Math.abs(rate)) + (rate < 0 ? ", backwards" : "");
}
