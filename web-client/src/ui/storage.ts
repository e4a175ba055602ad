import { type Signal, signal } from "@preact/signals-core";

type Lifetime = "localStorage" | "sessionStorage";

/** True once something could not be read or kept. */
export const storageFailed = signal(false);

/** A signal that is kept on this device, or in this tab. Where storage is forbidden or full it is only a signal. */
export function stored<Value>(key: string, initial: Value, lifetime: Lifetime = "localStorage"): Signal<Value> {
  const name = `orrery.${key}`;
  const value = signal(initial);
  let fromStorage = initial;
  const read = (): void => {
    const text = window[lifetime].getItem(name);
    value.value = fromStorage = text === null ? initial : (JSON.parse(text) as Value);
  };
  const write = (next: Value): void => {
    if (next === undefined) window[lifetime].removeItem(name);
    else window[lifetime].setItem(name, JSON.stringify(next));
  };

  ifAllowed(read);
  value.subscribe((next) => {
    if (next !== fromStorage) ifAllowed(() => write((fromStorage = next)));
  });
  // Otherwise this tab would later overwrite what another one saved.
  addEventListener("storage", (event) => event.key === name && ifAllowed(read));
  return value;
}

function ifAllowed(useStorage: () => void): void {
  try {
    useStorage();
  } catch (error) {
    storageFailed.value = true;
    console.warn("this browser keeps nothing between visits", error);
  }
}
