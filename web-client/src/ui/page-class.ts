import { useLayoutEffect } from "preact/hooks";

/** Gives the page's root this class for as long as the caller is drawn, and `on`. */
export function usePageClass(name: string, on = true): void {
  useLayoutEffect(() => {
    document.documentElement.classList.toggle(name, on);
    return () => document.documentElement.classList.remove(name);
  }, [name, on]);
}
