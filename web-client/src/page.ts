import { linkToOpen } from "./history";
import { cityDefaults } from "./scenes/city/query";
import { Session } from "./session";

/** One of the elements of index.html. */
export function element(id: "stage" | "holder" | "picture" | "labels" | "panels" | "connection"): HTMLElement {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

const defaults = cityDefaults(location.search);

/** The page's one session. */
export const session = new Session(
  element("picture") as HTMLCanvasElement,
  element("labels"),
  linkToOpen() || (defaults ? "city" : ""),
  defaults,
);
