import type { Session } from "../session";
import type { Point } from "../stream/messages";
import { type Contact, Gestures, wheelFactor } from "./gestures";

/** Where on the canvas an event of it happened. */
export const pointOf = ({ offsetX, offsetY }: MouseEvent): Point => ({ x: offsetX, y: offsetY });

export function listenToPointer(session: Session): void {
  const { canvas } = session;
  const gestures = new Gestures(
    (input) => session.input(input),
    () => session.gestures.pan === true,
  );
  const contact = (event: PointerEvent): Contact => ({
    ...pointOf(event),
    id: event.pointerId,
    timeMs: event.timeStamp,
    alt: event.altKey,
    secondary: event.button > 0 || event.shiftKey,
  });

  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    gestures.press(contact(event));
  });
  canvas.addEventListener("pointermove", (event) => {
    if (gestures.pressed) gestures.move(contact(event));
    else if (session.gestures.hover) session.input({ type: "hover", ...pointOf(event) });
  });
  canvas.addEventListener("pointerup", (event) => gestures.lift(contact(event)));
  canvas.addEventListener("lostpointercapture", (event) => gestures.cancel(event.pointerId));
  canvas.addEventListener("pointercancel", (event) => gestures.cancel(event.pointerId));
  canvas.addEventListener("pointerleave", () => {
    if (session.gestures.hover) session.input({ type: "hover" });
  });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      if (event.deltaY) session.input({ type: "zoom", factor: wheelFactor(event), ...pointOf(event) });
    },
    { passive: false },
  );
}
