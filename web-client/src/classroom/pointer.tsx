import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

import { element, session } from "../page";
import type { Point } from "../stream/messages";
import { icons } from "../ui/icons";
import { Button } from "../ui/widgets";

const sendEveryMs = 40;

const stage = element("stage");
const dot = stage.appendChild(
  Object.assign(document.createElement("div"), { className: "class-pointer", hidden: true }),
);

/** `x` and `y` run from 0 to 1 across the picture. Without them the pointer is put away. */
export function showPointer({ x, y }: Partial<Point>): void {
  dot.hidden = x === undefined || y === undefined;
  if (x !== undefined && y !== undefined) Object.assign(dot.style, { left: `${x * 100}%`, top: `${y * 100}%` });
}

session.on("pointer", showPointer);

/** Shares this page's pointer until the function that it returns is called. */
function sharePointer(): () => void {
  let unsent: Partial<Point> | undefined;
  const moveTo = (at: Partial<Point>): void => showPointer((unsent = at));
  const flush = (): void => {
    if (unsent) session.send({ type: "pointer", ...unsent });
    unsent = undefined;
  };
  const follow = (event: PointerEvent): void => {
    // A finger cannot hover, so it points instead of steering.
    if (event.pointerType === "touch") event.stopPropagation();
    const { left, top, width, height } = stage.getBoundingClientRect();
    const within = (share: number): number => Math.max(0, Math.min(1, share));
    moveTo({ x: within((event.clientX - left) / width), y: within((event.clientY - top) / height) });
  };
  const leave = ({ pointerType }: PointerEvent): void => {
    if (pointerType !== "touch") moveTo({});
  };
  const timer = setInterval(flush, sendEveryMs);
  stage.addEventListener("pointerdown", follow, true);
  stage.addEventListener("pointermove", follow, true);
  stage.addEventListener("pointerleave", leave);
  return () => {
    clearInterval(timer);
    stage.removeEventListener("pointerdown", follow, true);
    stage.removeEventListener("pointermove", follow, true);
    stage.removeEventListener("pointerleave", leave);
    moveTo({});
    flush();
  };
}

export function PointerButton(): JSX.Element {
  const [pointing, setPointing] = useState(false);
  useLayoutEffect(() => (pointing ? sharePointer() : undefined), [pointing]);
  return (
    <Button
      look="tool"
      icon={icons.pointer}
      label="Pointer"
      aria-pressed={pointing}
      onClick={() => setPointing(!pointing)}
    />
  );
}
