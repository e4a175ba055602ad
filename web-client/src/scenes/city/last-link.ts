import { stored } from "../../ui/storage";

/** The city that this tab showed last. It names the open files, which a visit to another scene must not lose. */
export const lastCityLink = stored("last-city", "city", "sessionStorage");
