import { stored } from "./storage";

const dayMs = 24 * 3600 * 1000;

export interface ByKey<Entry> {
  get(key: string): Partial<Entry>;
  all(): [key: string, entry: Partial<Entry> & { savedMs: number }][];
  update(key: string, change: Partial<Entry>): void;
  forget(key: string): void;
}

/** Entries on this device, each of which goes so many days after its last change. */
export function keptByKey<Entry>(name: string, days = 1): ByKey<Entry> {
  type Kept = Record<string, Partial<Entry> & { savedMs: number }>;
  const kept = stored<Kept>(name, {});
  const recent = (entries: Kept): [string, Kept[string]][] =>
    Object.entries(entries).filter(([, { savedMs }]) => Date.now() - savedMs < days * dayMs);
  const keepOnly = (entries: [string, Kept[string]][]): void => void (kept.value = Object.fromEntries(entries));
  if (recent(kept.peek()).length < Object.keys(kept.peek()).length) keepOnly(recent(kept.peek()));
  return {
    get: (key) => kept.value[key] ?? {},
    all: () => recent(kept.value),
    update: (key, change) =>
      keepOnly([...recent(kept.peek()), [key, { ...kept.peek()[key], ...change, savedMs: Date.now() }]]),
    forget: (key) => keepOnly(recent(kept.peek()).filter(([each]) => each !== key)),
  };
}
