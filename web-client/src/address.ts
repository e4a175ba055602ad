import type { Session } from "./session";

const afterSettlingMs = 1000;
/** Longer than any flight, so that the new view's link arrives first. */
const afterInputMs = 3000;
/** A running clock reports a new link every few seconds. Writing them all would fill the browser's list of visits. */
const followInputMs = 10_000;

/** The folder that the page is served from, with its last slash. */
export const baseUrl = (): string => new URL(".", location.href).href;

/** What follows the base: "about", a class's code, or nothing. */
export const pageName = (): string => location.pathname.slice(location.pathname.lastIndexOf("/") + 1);

export const linkInAddress = (): string => location.hash.slice(1);

/** Changes parts of the address in place, adding nothing to the history. */
export function replaceAddress(parts: { page?: string; search?: string; hash?: string }): void {
  const { page = pageName(), search = location.search, hash = location.hash } = parts;
  history.replaceState(history.state, "", baseUrl() + page + search + hash);
}

/**
 * Keeps the address bar and the view in step. A link stays as it was typed until the user changes the view,
 * so that a bookmark of "now" or "tonight" keeps its meaning and a mistyped link can be corrected.
 */
export function syncAddress(session: Session): void {
  let lastInputMs = -Infinity;
  let unanswered = false;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const writeAfter = (delayMs: number): void => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      const hash = `#${session.link}`;
      if (session.steering.value && session.link && hash !== location.hash) replaceAddress({ hash });
    }, delayMs);
  };

  session.on("state", () => {
    if (unanswered || performance.now() - lastInputMs < followInputMs) writeAfter(afterSettlingMs);
    unanswered = false;
  });
  session.on("input", ({ type }) => {
    if (type === "hover" || type === "release") return;
    lastInputMs = performance.now();
    unanswered = true;
    writeAfter(afterInputMs);
  });
  addEventListener("hashchange", () => {
    session.open(linkInAddress());
    clearTimeout(timer);
    lastInputMs = -Infinity;
    unanswered = false;
  });
}
