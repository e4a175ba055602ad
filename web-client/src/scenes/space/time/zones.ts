import { secondsPerDay } from "./calendar";
import type { Place } from "./clock";

export interface Zone {
  /** Follows a time: "14:05, local time". */
  words: string;
  /** IANA's. Solar time has none. */
  name?: string;
  /** What to add to UTC at the instant `t`. */
  offsetDays(t: number): number;
}

const epochUnixMs = Date.UTC(2000, 0, 1, 12);
/** Before any zone was defined, every zone gives its city's mean solar time. */
const earliestZoneMs = Date.UTC(1800, 0, 1);

export const utc: Zone = { words: "UTC", name: "UTC", offsetDays: () => 0 };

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
    name: timeZone ?? format.resolvedOptions().timeZone,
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

/** "Europe/Paris, UTC+2", as it is at the instant `t`. */
export function zoneInFull(zone: Zone, t: number): string {
  if (zone.name === "UTC") return "UTC";
  const minutes = Math.round(zone.offsetDays(t) * 1440);
  const [hours, rest] = [Math.floor(Math.abs(minutes) / 60), Math.abs(minutes) % 60];
  const offset = `${minutes < 0 ? "−" : "+"}${hours}${rest ? `:${String(rest).padStart(2, "0")}` : ""}`;
  return `${zone.name?.replace(/_/g, " ") ?? "Solar time"}, UTC${offset}`;
}

/** The instant at which a zone's clocks show `wallT`. The second look settles which side of a clock change it is. */
export function instantOf(wallT: number, zone: Zone): number {
  return wallT - zone.offsetDays(wallT - zone.offsetDays(wallT));
}
