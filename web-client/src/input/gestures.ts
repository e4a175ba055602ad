import type { Input, Point } from "../stream/messages";

const clickSlopPx = 5;
const doubleClick = { ms: 400, px: 24 };

export interface Contact extends Point {
  id: number;
  timeMs: number;
  alt?: boolean;
  /** Pressed with the right button or with Shift. */
  secondary?: boolean;
}

const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);

/** Turns presses, moves and lifts into drags, pinches and clicks. It knows nothing of the DOM. */
export class Gestures {
  /** Where each pointer was when it last counted. */
  private readonly contacts = new Map<number, Contact>();
  private mayClick = false;
  private lastClick?: Contact;

  constructor(
    private readonly emit: (input: Input) => void,
    private readonly canPan: () => boolean,
  ) {}

  get pressed(): boolean {
    return this.contacts.size > 0;
  }

  press(contact: Contact): void {
    this.contacts.set(contact.id, contact);
    this.mayClick = this.contacts.size === 1;
  }

  move(contact: Contact): void {
    const before = this.contacts.get(contact.id);
    if (!before || distance(before, contact) <= (this.mayClick ? clickSlopPx : 0)) return;
    this.mayClick = false;
    this.contacts.set(contact.id, { ...contact, secondary: before.secondary });

    const [first, second] = this.contacts.values();
    if (!first || !second) this.drag(before, contact);
    else if (first.id === contact.id) this.pinch(before, contact, second);
    else if (second.id === contact.id) this.pinch(before, contact, first);
  }

  lift(contact: Contact): void {
    const pressed = this.contacts.get(contact.id);
    this.contacts.delete(contact.id);
    if (!pressed || !this.mayClick || pressed.secondary || distance(pressed, contact) > clickSlopPx) return;
    const last = this.lastClick;
    const isDouble = last && pressed.timeMs - last.timeMs < doubleClick.ms && distance(last, pressed) < doubleClick.px;
    this.lastClick = isDouble ? undefined : contact;
    this.emit({ type: "click", x: pressed.x, y: pressed.y, count: isDouble ? 2 : 1 });
  }

  cancel(id: number): void {
    this.contacts.delete(id);
  }

  private drag(from: Contact, { x, y, alt }: Contact): void {
    const mode = from.secondary && this.canPan() ? "pan" : undefined;
    this.emit({ type: "drag", dx: x - from.x, dy: y - from.y, x, y, ...(alt && { alt }), ...(mode && { mode }) });
  }

  /** Each step is a ratio of two spreads, so the steps multiply to the same zoom in any order. */
  private pinch(from: Point, to: Point, other: Point): void {
    const middle = { x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 };
    const spread = (finger: Point): number => Math.max(clickSlopPx, distance(finger, other));
    this.emit({ type: "zoom", factor: spread(to) / spread(from), ...middle });
    if (this.canPan())
      this.emit({ type: "drag", mode: "pan", dx: (to.x - from.x) / 2, dy: (to.y - from.y) / 2, ...middle });
  }
}

const pixelsPerWheelUnit = [1, 33, 400]; // by WheelEvent.deltaMode: pixels, lines, pages

/** A notch of 100 px zooms by a fifth. A touchpad's pinch comes as small steps with Ctrl. */
export function wheelFactor({
  deltaY,
  deltaMode,
  ctrlKey,
}: Pick<WheelEvent, "deltaY" | "deltaMode" | "ctrlKey">): number {
  const pixels = deltaY * (pixelsPerWheelUnit[deltaMode] ?? 1) * (ctrlKey ? 5 : 1);
  return 1.2 ** (-Math.max(-400, Math.min(400, pixels)) / 100);
}
