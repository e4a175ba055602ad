import "../style/printed.css";

import { useLayoutEffect } from "preact/hooks";

/** While the caller is drawn, the page prints as its open sheet alone, black on white. */
export function usePrinted(): void {
  useLayoutEffect(() => {
    document.documentElement.classList.add("printed");
    return () => document.documentElement.classList.remove("printed");
  }, []);
}
