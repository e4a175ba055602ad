import { element } from "../page";
import type { Point } from "../stream/messages";

const dot = element("holder").appendChild(
  Object.assign(document.createElement("div"), { className: "class-pointer", hidden: true }),
);

/** `x` and `y` run from 0 to 1 across the picture. Without them the pointer is put away. */
export function showPointer({ x, y }: Partial<Point>): void {
  dot.hidden = x === undefined || y === undefined;
  if (x !== undefined && y !== undefined) Object.assign(dot.style, { left: `${x * 100}%`, top: `${y * 100}%` });
}
