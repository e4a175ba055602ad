import { secondsPerDay } from "./calendar";
import type { Place } from "./clock";

export interface Zone {
  /** Follows a time: "14:05, local time". */
  words: string;
  /** What to add to UTC at the instant `t`. */
  offsetDays(t: number): number;
}

const epochUnixMs = Date.UTC(2000, 0, 1, 12);
/** Before any zone was defined, every zone gives its city's mean solar time. */
const earliestZoneMs = Date.UTC(1800, 0, 1);

export const utc: Zone = { words: "UTC", offsetDays: () => 0 };

const formats = new Map<string | undefined, Intl.DateTimeFormat>();

function namedZone(words: string, timeZone?: string): Zone {
  const n = "numeric";
  const format =
    formats.get(timeZone) ??
    new Intl.DateTimeFormat("en-US", {
      timeZone,
      hourCycle: "h23",
      year: n,
      month: n,
      day: n,
      hour: n,
      minute: n,
      second: n,
    });
  formats.set(timeZone, format);
  return {
    words,
    offsetDays(t) {
      const unixMs = Math.max(earliestZoneMs, epochUnixMs + Math.round(t * secondsPerDay) * 1000);
      const parts = format.formatToParts(unixMs);
      const part = (name: string): number => Number(parts.find(({ type }) => type === name)?.value);
      const wallMs = Date.UTC(
        part("year"),
        part("month") - 1,
        part("day"),
        part("hour"),
        part("minute"),
        part("second"),
      );
      return (wallMs - unixMs) / 1000 / secondsPerDay;
    },
  };
}

export const viewerZone = (): Zone => namedZone("your time zone");

/** The place's own zone; or, at sea or where this browser does not know the zone, its mean solar time. */
export function placeZone({ timeZone, longitudeDeg }: Place): Zone {
  const solar: Zone = { words: "solar time", offsetDays: () => longitudeDeg / 360 };
  try {
    return timeZone ? namedZone("local time", timeZone) : solar;
  } catch {
    return solar;
  }
}

/** The instant at which a zone's clocks show `wallT`. The second look settles which side of a clock change it is. */
export function instantOf(wallT: number, zone: Zone): number {
  return wallT - zone.offsetDays(wallT - zone.offsetDays(wallT));
}
