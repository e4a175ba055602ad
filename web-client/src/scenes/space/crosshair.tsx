import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

import { pointOf } from "../../input/pointer";
import { session } from "../../page";
import type { Point } from "../../stream/messages";
import { useDomEvent, useMessage, useTicks } from "../../ui/hooks";
import { icons } from "../../ui/icons";
import { Icon } from "../../ui/widgets";

/** The sky also moves under a pointer that rests. */
const askAgainMs = 500;

/** Names what is under the pointer or the last touch. For the keyboard it starts in the middle. */
export function Crosshair(): JSX.Element {
  const { canvas } = session;
  const [at, setAt] = useState<Point>({ x: canvas.clientWidth / 2, y: canvas.clientHeight / 2 });
  const [name, setName] = useState<string>();
  const ticks = useTicks(askAgainMs);
  const follow = (event: PointerEvent): void => setAt(pointOf(event));
  useDomEvent("pointermove", follow, canvas);
  useDomEvent("pointerdown", follow, canvas);
  useMessage("hover", (hovered) => setName(hovered.name));
  useLayoutEffect(() => session.input({ type: "hover", ...at }), [at, ticks]);
  useLayoutEffect(() => () => session.input({ type: "hover" }), []);

  const { left, top } = canvas.getBoundingClientRect();
  return (
    <div class="crosshair" style={{ left: at.x + left, top: at.y + top }}>
      <Icon path={icons.crosshair} />
      <p role="status" aria-label="Under the crosshair">
        {name}
      </p>
    </div>
  );
}
