// Fits the class's picture to this screen, and lets a follower pinch and pan it without moving anyone else's.
import { computed, effect, signal } from "@preact/signals-core";

import { Gestures, wheelFactor } from "../input/gestures";
import { session } from "../page";
import type { Input, Point, Size } from "../stream/messages";
import { fittingScale, type Look, placementOf, showing, withinBounds } from "./fitting";

const { presenter } = session;
const { stage } = presenter;
const centre = { x: 0.5, y: 0.5 };

const windowSize = signal({ width: innerWidth, height: innerHeight });
const stageSize = signal<Size>(windowSize.value);
const subjectPx = signal(Infinity);
const pointer = signal<Point | undefined>(undefined);
/** The follower's own pinch and pan, until a double tap or the next subject. */
const own = signal<Look | undefined>(undefined);

const fitted = computed(() => {
  const picture = presenter.pictureSize.value;
  if (!picture || !session.seat.value) return false;
  const { width, height } = windowSize.value;
  const asked = session.neverTall.value ? Math.min(width, height) : height;
  return !session.steering.value || Math.abs(picture.width - width) > 1 || Math.abs(picture.height - asked) > 1;
});

const goal = computed((): Look | undefined => {
  const [picture, room, point] = [presenter.pictureSize.value, stageSize.value, pointer.value];
  if (!fitted.value || !picture) return undefined;
  const look = { scale: fittingScale(picture, room, subjectPx.value), middle: centre };
  return withinBounds(own.value ?? (point ? showing(point, look, picture, room) : look), picture, room);
});

let shown: Look | undefined;
let gliding = false;

function show(look: Look | undefined): void {
  const picture = presenter.pictureSize.peek();
  shown = look;
  presenter.place(look && picture && placementOf(look, picture, stageSize.peek()));
}

const apart = (a: Look, b: Look): number =>
  Math.abs(a.scale / b.scale - 1) + Math.hypot(a.middle.x - b.middle.x, a.middle.y - b.middle.y);

function glide(): void {
  const [from, to] = [shown, goal.peek()];
  const atOnce = own.peek() !== undefined || matchMedia("(prefers-reduced-motion: reduce)").matches;
  gliding = !!from && !!to && !atOnce && apart(from, to) > 0.002;
  if (!from || !to || !gliding) {
    show(to);
    return;
  }
  const step = (start: number, end: number): number => start + (end - start) * 0.15;
  const middle = { x: step(from.middle.x, to.middle.x), y: step(from.middle.y, to.middle.y) };
  show({ scale: step(from.scale, to.scale), middle });
  requestAnimationFrame(glide);
}

function adjust(input: Input): void {
  const [look, picture, room] = [shown, presenter.pictureSize.peek(), stageSize.peek()];
  if (!look || !picture || session.steering.peek()) return;
  const move = (scale: number, dx: number, dy: number): void => {
    const middle = { x: look.middle.x - dx / (scale * picture.width), y: look.middle.y - dy / (scale * picture.height) };
    own.value = withinBounds({ scale, middle }, picture, room);
    show(own.value);
  };
  if (input.type === "drag") move(look.scale, input.dx, input.dy);
  if (input.type === "click" && input.count === 2) own.value = undefined;
  if (input.type === "zoom") {
    const { scale } = withinBounds({ ...look, scale: look.scale * input.factor }, picture, room);
    const growth = scale / look.scale - 1;
    move(scale, (room.width / 2 - (input.x ?? 0)) * growth, (room.height / 2 - (input.y ?? 0)) * growth);
  }
}

function listen(): void {
  const gestures = new Gestures(adjust, () => true);
  const at = ({ clientX, clientY }: MouseEvent): Point => ({ x: clientX - stage.offsetLeft, y: clientY - stage.offsetTop });
  const contact = (event: PointerEvent) => ({ ...at(event), id: event.pointerId, timeMs: event.timeStamp });
  stage.addEventListener("pointerdown", (event) => gestures.press(contact(event)));
  addEventListener("pointermove", (event) => gestures.move(contact(event)));
  addEventListener("pointerup", (event) => gestures.lift(contact(event)));
  addEventListener("pointercancel", (event) => gestures.cancel(event.pointerId));
  stage.addEventListener("wheel", (event) => adjust({ type: "zoom", factor: wheelFactor(event), ...at(event) }));
}

listen();
addEventListener("resize", () => (windowSize.value = { width: innerWidth, height: innerHeight }));
new ResizeObserver(() => (stageSize.value = { width: stage.clientWidth, height: stage.clientHeight })).observe(stage);

// A fit that changed under the hand that steers would fight it.
session.on("state", (state) => {
  if (state.role === "follower" || subjectPx.value === Infinity) subjectPx.value = state.subject;
});
session.on("pointer", ({ x, y }) => (pointer.value = x === undefined || y === undefined ? undefined : { x, y }));
const subject = computed(() => JSON.stringify([session.scene.value?.name, session.steering.value, session.status.value?.target]));
subject.subscribe(() => (own.value = undefined));

effect(() => {
  stage.classList.toggle("fitted", fitted.value);
  stage.classList.toggle("following", !session.steering.value);
});
goal.subscribe(() => gliding || glide());
