// Keeps the address, and so reloading and Back, true to the view.
import { holdsLesson, linkInAddress, replaceAddress } from "./address";
import type { Session } from "./session";
import type { SceneStatus } from "./stream/messages";

/** Safari throws at 100 changes of the address in 30 s. */
const afterInputPeriodMs = 1000;
/** Each change is also a line in the browser's list of visits, so a clock left running gets fewer. */
const idlePeriodMs = 3000;
const idleAfterMs = 10_000;
const partingKey = "orrery.parting";

interface Travels extends SceneStatus {
  clock?: { t: number; live?: boolean; rate?: number };
  /** By "now" or "tonight". */
  openedAtRealTime?: boolean;
  journey?: { count: number; from: string; to: string };
}

/** A reload takes its address before the page hears of it, so the newest link is handed on beside it. */
function keepForReturn(addresses: string[], link: string): void {
  try {
    sessionStorage.setItem(partingKey, JSON.stringify({ addresses, link }));
  } catch {
    // Without storage there is the address.
  }
}

/** The link in the address, or the newer one that this tab showed when it was last there. */
export function linkToOpen(): string {
  try {
    const kept = sessionStorage.getItem(partingKey) ?? "{}";
    const { addresses, link } = JSON.parse(kept) as { addresses?: string[]; link?: string };
    sessionStorage.removeItem(partingKey);
    const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
    if (link && addresses?.includes(location.href) && visit?.type !== "navigate") replaceAddress({ hash: `#${link}` });
  } catch {
    // As above.
  }
  return linkInAddress();
}

/** Whether the clock takes the view away from what the address would open. */
function runsAway(status: Travels | undefined): boolean {
  const clock = status?.clock;
  return clock !== undefined && !clock.live && !(clock.rate === 1 && status?.openedAtRealTime);
}

/**
 * A link stays as it was typed until the user or the clock changes the view, so that a bookmark of "now" or "tonight"
 * keeps its meaning and a mistyped link can be corrected. Each journey is one entry of the history.
 */
export function syncAddress(session: Session): void {
  let follows = false;
  let firstLink: string | undefined;
  let journeys: number | undefined;
  let inputMs = -Infinity;
  let writtenMs = -Infinity;
  let replaced = "";
  let timer: ReturnType<typeof setTimeout> | undefined;
  /** An input has been sent whose view is not yet known. */
  let unanswered = false;
  let mistyped = false;

  const isDue = (): boolean => follows && session.steering.peek() && session.link !== "" && !holdsLesson();
  const write = (): void => {
    clearTimeout(timer);
    if (!isDue() || session.link === linkInAddress()) return;
    writtenMs = performance.now();
    replaced = location.href;
    replaceAddress({ hash: `#${session.link}` });
  };

  session.on("input", ({ type }) => {
    if (type === "hover" || type === "release") return;
    unanswered = true;
    mistyped = false;
    inputMs = performance.now();
  });
  session.on("error", ({ code }) => (mistyped ||= code === "bad_link" || code === "unknown_target"));
  session.on("state", ({ link }) => {
    firstLink ??= link;
    follows ||= unanswered || (!mistyped && link !== firstLink && runsAway(session.status.peek()));
    unanswered = false;
    const periodMs = performance.now() - inputMs < idleAfterMs ? afterInputPeriodMs : idlePeriodMs;
    clearTimeout(timer);
    timer = setTimeout(write, Math.max(0, writtenMs + periodMs - performance.now()));
  });

  // A view that the page joins may have made journeys already.
  session.on("scene", () => (journeys = undefined));
  session.on("status", ({ status }) => {
    const { journey } = status as Travels;
    const isNew = journey && journeys !== undefined && journey.count > journeys;
    journeys = journey?.count ?? 0;
    if (!isNew || !session.steering.peek() || journey.from === journey.to || holdsLesson()) return;
    replaceAddress({ hash: `#${journey.from}` });
    history.pushState(null, "", `#${journey.to}`);
    session.link = journey.to;
    follows = true;
  });

  addEventListener("hashchange", () => {
    if (holdsLesson()) location.reload();
    else session.open(linkInAddress());
    follows = unanswered = false;
    firstLink = undefined;
  });
  // The focus leaves the page when someone goes to copy the address.
  addEventListener("blur", write);
  // Phones may discard a hidden page with no pagehide.
  const part = (): void => {
    write();
    keepForReturn(isDue() ? [replaced, location.href] : [], session.link);
  };
  document.addEventListener("visibilitychange", () => document.hidden && part());
  addEventListener("pagehide", part);
}
