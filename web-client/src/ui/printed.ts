import "../style/printed.css";

import { usePageClass } from "./page-class";

/** While the caller is drawn, the page prints as its open sheet alone, black on white. */
export function usePrinted(): void {
  usePageClass("printed");
}
