/** In a frame where no cookie sticks, the server leaves this in the address instead. It is never shared. */
export const ticket = new URLSearchParams(location.search).get("ticket");

/** The folder that the page is served from, with its last slash. */
export const baseUrl = (): string => new URL(".", location.href).href;

/** What follows the base: "about", a class's code, or nothing. */
export const pageName = (): string => location.pathname.slice(location.pathname.lastIndexOf("/") + 1);

export const linkInAddress = (): string => location.hash.slice(1);

/** Whether what follows "#" is a lesson of someone's own, and not a view. */
export const holdsLesson = (): boolean => pageName() === "lesson" && /^#\d\./.test(location.hash);

/** Changes parts of the address in place, adding nothing to the history. */
export function replaceAddress(parts: { page?: string; search?: string; hash?: string }): void {
  const { page = pageName(), search = location.search, hash = location.hash } = parts;
  const address = new URL(baseUrl() + page + search + hash);
  if (ticket && !address.searchParams.has("ticket")) address.searchParams.append("ticket", ticket);
  history.replaceState(history.state, "", address.href);
}

/** A kiosk offers no way to share, to join a class or to leave the page. */
export const isKiosk = pageName() === "kiosk";
