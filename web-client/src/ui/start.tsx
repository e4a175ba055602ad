// Loaded once the first frame shows: draws the panels, and does what the page's address asks.
import { render } from "preact";

import { pageName, replaceAddress } from "../address";
import { element, session } from "../page";
import { reportLoadFailure } from "./hooks";
import { openSheet } from "./sheet";
import { Shell } from "./shell";

const sheetOfPage: Record<string, string | undefined> = { settings: "help", about: "about", join: "join" };

async function followAddress(page: string): Promise<void> {
  if (["", "index.html", "embed", "kiosk"].includes(page)) return;
  if (Object.keys(sheetOfPage).includes(page)) {
    openSheet.value = sheetOfPage[page];
    replaceAddress({ page: "" });
  } else if (page === "guide" || page === "lesson") {
    await (await import("../lessons/playing")).playFromAddress();
  } else {
    (await import("../classroom/seat")).enterFromAddress();
  }
}

// After a click on a bar's button, Space should pause, and not press that button again.
element("panels").addEventListener("click", ({ detail }) => {
  if (detail > 0 && document.activeElement?.matches(".bar button")) session.canvas.focus();
});

render(<Shell />, element("panels"));
followAddress(pageName()).catch(reportLoadFailure);
