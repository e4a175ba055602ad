// The little of the almanac that the shell needs before any of it is opened.
import { computed } from "@preact/signals";

import { stored } from "../ui/storage";

export interface Lookout {
  /** As the routes' `at`. */
  at: string;
  name: string;
  /** Its sky, now. */
  link: string;
}

/** It stays on this device, and is sent only with a question about it. */
export const home = stored<Lookout | undefined>("home", undefined);
/** Somewhere else that this tab is asking about. */
export const visited = stored<Lookout | undefined>("almanac-place", undefined, "sessionStorage");
export const lookout = computed(() => visited.value ?? home.value);
/** "2027-01-16" at the lookout, or empty for today. */
export const day = stored("almanac-day", "", "sessionStorage");
export const bortle = stored("bortle", 1);

export const skyClasses = [
  [1, "Dark site"],
  [3, "Country"],
  [5, "Suburb"],
  [7, "Town"],
  [9, "City"],
] as const;

export const withGlow = (link: string): string => (bortle.value > 1 ? `${link};bortle=${bortle.value}` : link);
export const placeQuery = (at: string | undefined): Record<string, string> =>
  at === undefined ? {} : { at, ...(bortle.value > 1 && { bortle: String(bortle.value) }) };
