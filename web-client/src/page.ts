import { linkToOpen } from "./history";
import { firstLink } from "./scenes/city/first-link";
import { Session } from "./session";

/** One of the elements of index.html. */
export function element(id: "stage" | "picture" | "panels" | "connection"): HTMLElement {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/** The page's one session. */
export const session = new Session(element("picture") as HTMLCanvasElement, firstLink(linkToOpen(), location.search));
