// The server writes each time on the place's own clock, so these only choose the words.
import type { Time } from "./answers";

const dayMs = 86_400_000;

/** A date whose UTC fields are what the place's clocks show. */
const onTheWall = ({ utc, local }: Time, laterMs = 0): Date =>
  new Date(Date.parse(local ? `${local.slice(0, -6)}Z` : utc) + laterMs);

const dayOfDate = (date: Date): string => date.toISOString().slice(0, -14);

/** "2027-01-16" */
export const dayOf = (time: Time): string => dayOfDate(onTheWall(time));

export const addDays = (day: string, days: number): string => dayOfDate(new Date(Date.parse(day) + days * dayMs));

/** "18:04" to the nearest minute, or "18:03:41". */
export const clockWords = (time: Time, seconds = false): string =>
  onTheWall(time, seconds ? 0 : 30_000).toISOString().slice(-13, seconds ? -5 : -8);

const dayFormat = new Intl.DateTimeFormat("en-GB", {
  weekday: "short",
  day: "numeric",
  month: "short",
  year: "numeric",
  timeZone: "UTC",
});

/** "Sat 16 Jan 2027" */
export const dayWords = (day: string): string => dayFormat.format(Date.parse(day)).replace(",", "");

/** "Sat 16 Jan 2027, 18:04", marked if it is UTC. */
export const whenWords = (time: Time): string =>
  `${dayWords(dayOfDate(onTheWall(time, 30_000)))}, ${clockWords(time)}${time.local ? "" : " UTC"}`;

/** "UTC+3", "UTC−3:30" or "UTC". */
export function offsetWords({ local = "+00:00" }: Time): string {
  const [hours = 0, minutes = 0] = local.slice(-5).split(":").map(Number);
  if (hours === 0 && minutes === 0) return "UTC";
  return `UTC${local.slice(-6, -5) === "-" ? "−" : "+"}${hours}${minutes ? local.slice(-3) : ""}`;
}
