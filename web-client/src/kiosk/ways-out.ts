// What would take a visitor away from a kiosk. The browser's own keys and bars are for its kiosk mode to hide.
import { effect } from "@preact/signals";

import { openSheet } from "../ui/sheet";

/** They tell of the view or change it. A key may ask for any other, which then stays shut. */
const allowedSheets = ["search", "children", "facts", "time", "layers", "globe-pads", "navigator"];

function refuse(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

export function barWaysOut(): void {
  document.documentElement.classList.add("kiosk");
  effect(() => {
    if (openSheet.value && !allowedSheets.includes(openSheet.value)) openSheet.value = undefined;
  });
  for (const type of ["contextmenu", "dragstart", "dragenter", "dragover", "drop"]) addEventListener(type, refuse, true);
  for (const type of ["click", "auxclick"]) {
    addEventListener(type, (event) => event.target instanceof Element && event.target.closest("a[href]") && refuse(event), true);
  }
}
