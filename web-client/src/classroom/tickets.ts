// What this device needs to return to a class. None of it ever goes into an address.
import { stored } from "../ui/storage";

/** Longer than a token or a pass lasts. */
const keptMs = 24 * 3600 * 1000;

interface ByCode<Entry> {
  get(code: string): Partial<Entry>;
  update(code: string, change: Partial<Entry>): void;
}

function keptByCode<Entry>(key: string): ByCode<Entry> {
  const all = stored<Record<string, (Partial<Entry> & { savedMs: number }) | undefined>>(key, {});
  return {
    get: (code) => all.value[code] ?? {},
    update(code, change) {
      const savedMs = Date.now();
      const recent = Object.entries(all.peek()).filter(([, entry]) => entry && savedMs - entry.savedMs < keptMs);
      all.value = { ...Object.fromEntries(recent), [code]: { ...all.peek()[code], ...change, savedMs } };
    },
  };
}

/** `restore` is the teacher's. */
export const tickets = keptByCode<{ token: string; restore: unknown; pass: string }>("tickets");
/** A pupil's `restore`, and own view. Kept apart, since a teacher's tab and a pupil's save at the same instant. */
export const places = keptByCode<{ restore: unknown; view: string }>("places");

export const nickname = stored("nickname", "");
