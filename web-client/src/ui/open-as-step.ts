import { baseUrl } from "../address";
import { session } from "../page";

/** Unlike a move within a scene, this is a step that the Back button undoes. */
export function openAsStep(link: string): void {
  history.pushState(null, "", `${session.seat.value ? location.pathname : baseUrl()}${location.search}#${link}`);
  session.open(link);
}
