import { useEffect } from "preact/hooks";

import { session } from "../../page";
import { openSheet } from "../../ui/sheet";
import type { CityStatus } from "./status";

/** A panel grows in steps as its answers come. */
const settleMs = 120;

/** As the command `covered` takes it. */
function coveredBy(panels: Element[]): string {
  const picture = session.canvas.getBoundingClientRect();
  const across = (x: number): string => ((x - picture.left) / picture.width).toFixed(3);
  const down = (y: number): string => ((y - picture.top) / picture.height).toFixed(3);
  return panels
    .map((panel) => panel.getBoundingClientRect())
    .filter(({ width }) => width > 0)
    .map(({ left, top, right, bottom }) => [across(left), down(top), across(right), down(bottom)].join())
    .join(";");
}

/** Tells the server where the card and the navigator lie, so that it keeps the selection out from under them. */
export function useCoveredReports(status: CityStatus): void {
  const reports = session.steering.value && session.connection.phase.value === "live";
  const sheet = openSheet.value;
  useEffect(() => {
    if (!reports) return undefined;
    const panels = [...document.querySelectorAll('.city-card, [aria-labelledby="navigator-title"]')];
    // It is not the user's input, so it has no number and leaves the address alone.
    const report = (): void => session.send({ type: "command", id: "covered", value: coveredBy(panels) });
    let timer = setTimeout(report, settleMs);
    const observer = new ResizeObserver(() => {
      clearTimeout(timer);
      timer = setTimeout(report, settleMs);
    });
    for (const element of [...panels, session.canvas]) observer.observe(element);
    return () => {
      observer.disconnect();
      clearTimeout(timer);
    };
  }, [reports, sheet, status]);
}
