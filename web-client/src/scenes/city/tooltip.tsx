import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { session } from "../../page";
import { useDomEvent, useMessage } from "../../ui/hooks";
import { Facts } from "../../ui/widgets";
import { kindWords, metricFacts, type Summary } from "./parts";

const offsetPx = 16;
/** Nearer than this to the right or the bottom, it goes on the pointer's other side. */
const roomPx = 300;

export function Tooltip(): JSX.Element | null {
  const [at, setAt] = useState({ x: 0, y: 0 });
  const [hovered, setHovered] = useState<Summary>();
  useDomEvent("pointermove", ({ clientX, clientY }) => setAt({ x: clientX, y: clientY }), session.canvas);
  useMessage("hover", (message) => setHovered(message.id === undefined ? undefined : (message as Summary)));
  useMessage("input", ({ type }) => type !== "hover" && setHovered(undefined));
  if (!hovered) return null;

  const place = {
    ...(at.x < Math.max(innerWidth - roomPx, roomPx) ? { left: at.x + offsetPx } : { right: innerWidth - at.x + offsetPx }),
    ...(at.y < Math.max(innerHeight - roomPx, roomPx) ? { top: at.y + offsetPx } : { bottom: innerHeight - at.y + offsetPx }),
  };
  return (
    <div class="city-tooltip" role="tooltip" style={place}>
      <strong>{hovered.name}</strong>
      <small>{[kindWords(hovered), hovered.building && hovered.district?.name].filter(Boolean).join(" in ")}</small>
      {hovered.metrics.length > 0 && <Facts facts={metricFacts(hovered)} />}
    </div>
  );
}
