import { session } from "../../../page";
import { useTicks } from "../../../ui/hooks";
import { stored } from "../../../ui/storage";
import type { SpaceStatus } from "../status";
import { type Calendar, type CivilTime, civilTime, secondsPerDay } from "./calendar";
import { readClock } from "./clock";
import { placeZone, utc, viewerZone, type Zone } from "./zones";

/** "place" is the viewer's own time until they land. */
export const zoneChoice = stored<"place" | "viewer" | "utc">("zone", "place");

export function zoneShown({ place }: SpaceStatus): Zone {
  if (zoneChoice.value === "utc") return utc;
  return zoneChoice.value === "place" && place ? placeZone(place) : viewerZone();
}

export const presentT = ({ clock }: SpaceStatus): number => readClock(clock, session.serverUnixS());

export function tenseWords(status: SpaceStatus): string {
  const nowT = (session.serverUnixS() - Date.UTC(2000, 0, 1, 12) / 1000) / secondsPerDay;
  return presentT(status) > nowT ? "Future" : "Past";
}

export function timeShown(status: SpaceStatus, calendar?: Calendar): CivilTime {
  const t = presentT(status);
  return civilTime(t + zoneShown(status).offsetDays(t), calendar);
}

/** The page's own clock ticks it, so that no frames or messages are needed. */
export function useTimeShown(status: SpaceStatus): CivilTime {
  const { paused, rate } = status.clock;
  useTicks(paused ? undefined : Math.abs(rate) > 1 ? 100 : 250);
  return timeShown(status);
}
