import { baseUrl, pageName } from "../address";
import { session } from "../page";

/** Unlike a move within a scene, this is a step that the Back button undoes. */
export function openAsStep(link: string): void {
  const address = `${session.seat.value ? location.pathname : baseUrl()}${location.search}#${link}`;
  // A frame shares its history with the page around it.
  if (pageName() !== "embed") history.pushState(null, "", address);
  session.open(link);
}
