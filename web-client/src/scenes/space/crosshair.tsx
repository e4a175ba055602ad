import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

import { session } from "../../page";
import type { Point } from "../../stream/messages";
import { useDomEvent, useMessage, useTicks } from "../../ui/hooks";
import { icons } from "../../ui/icons";
import { Icon } from "../../ui/widgets";

/** The sky also moves under a pointer that rests. */
const askAgainMs = 500;

/** Names what is under the pointer or the last touch. For the keyboard it starts in the middle. */
export function Crosshair(): JSX.Element {
  const [at, setAt] = useState<Point>({ x: innerWidth / 2, y: innerHeight / 2 });
  const [name, setName] = useState<string>();
  const ticks = useTicks(askAgainMs);
  const follow = ({ clientX, clientY }: PointerEvent): void => setAt({ x: clientX, y: clientY });
  useDomEvent("pointermove", follow, session.canvas);
  useDomEvent("pointerdown", follow, session.canvas);
  useMessage("hover", (hovered) => setName(hovered.name));
  useLayoutEffect(() => session.input({ type: "hover", ...at }), [at, ticks]);
  useLayoutEffect(() => () => session.input({ type: "hover" }), []);

  return (
    <div class="crosshair" style={{ left: at.x, top: at.y }}>
      <Icon path={icons.crosshair} />
      <p role="status" aria-label="Under the crosshair">
        {name}
      </p>
    </div>
  );
}
