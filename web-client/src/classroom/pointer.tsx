import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

import { element, session } from "../page";
import type { Point } from "../stream/messages";
import { icons } from "../ui/icons";
import { Button } from "../ui/widgets";
import { showPointer } from "./pointer-dot";

const sendEveryMs = 40;

const stage = element("stage");

/** Shares this page's pointer until the function that it returns is called. */
function sharePointer(): () => void {
  let unsent: Partial<Point> | undefined;
  let latest: Partial<Point> = {};
  const moveTo = (at: Partial<Point>): void => showPointer((unsent = latest = at));
  // The room forgets the pointer of a connection that has gone.
  const stopWatching = session.connection.phase.subscribe((phase) => phase === "live" && moveTo(latest));
  const flush = (): void => {
    if (unsent) session.send({ type: "pointer", ...unsent });
    unsent = undefined;
  };
  const follow = (event: PointerEvent): void => {
    // A finger cannot hover, so it points instead of steering.
    if (event.pointerType === "touch") event.stopPropagation();
    const { left, top, width, height } = session.canvas.getBoundingClientRect();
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
    stopWatching();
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
