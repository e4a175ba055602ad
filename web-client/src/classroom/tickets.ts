// What this device needs to return to a class. None of it ever goes into an address.
import { keptByKey } from "../ui/kept-by-key";
import { stored } from "../ui/storage";

/** `restore` is the teacher's. */
export const tickets = keptByKey<{ token: string; restore: unknown; pass: string }>("tickets");
/** A pupil's `restore`, and own view. Kept apart, since a teacher's tab and a pupil's save at the same instant. */
export const places = keptByKey<{ restore: unknown; view: string }>("places");

export const nickname = stored("nickname", "");
