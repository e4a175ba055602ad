// The picture's text, set by the browser: sharp, at this screen's size, in any script.
import { type Label, labelFlags, type Note, type Pair } from "./camera";
import type { Carry } from "./warp";

const lineHeight = 1.25;
const fittedLeastPx = 12;

type Box = readonly [left: number, top: number, width: number, height: number];

/** How the picture lies on the stage. */
export interface Layout {
  box: Box;
  stage: Pair;
  textScale: number;
  /** It was laid out for another screen. */
  fitted: boolean;
}

const meet = (a: Box, b: Box): boolean =>
  a[0] < b[0] + b[2] + 2 && b[0] < a[0] + a[2] + 2 && a[1] < b[1] + b[3] && b[1] < a[1] + a[3];

function add(parent: Element, className: string, tag = "span"): HTMLElement {
  return parent.appendChild(Object.assign(document.createElement(tag), { className, dir: "auto" }));
}

export class Labels {
  private readonly marker: HTMLElement;
  private readonly legend: HTMLElement;
  private readonly ruler = document.createElement("canvas").getContext("2d");
  private readonly widths = new Map<string, number>();
  private spans = new Map<string, HTMLElement>();
  private legendShown = "";

  constructor(private readonly layer: HTMLElement) {
    this.marker = Object.assign(add(layer, "marker"), { hidden: true });
    this.legend = add(layer, "legend", "p");
    if (this.ruler) this.ruler.font = `100px ${getComputedStyle(layer).fontFamily}`;
  }

  /** `carry` moves the frame's points, if it is being warped. */
  show({ camera, labels = [], legend = [], marker, paper = false }: Note, layout: Layout, carry?: Carry): void {
    document.documentElement.classList.toggle("paper", paper);
    const [left, top, width, height] = layout.box;
    const [across, down] = camera.size;
    const onStage = (x: number, y: number, besideDisc: boolean): Pair | undefined => {
      const at = carry ? carry([x / across, y / down], besideDisc) : ([x / across, y / down] as const);
      return at && [left + at[0] * width, top + at[1] * height];
    };

    const earlier = this.spans;
    const taken: Box[] = [];
    this.spans = new Map();
    for (const label of labels) {
      const [text, x, y, , size, colour, flags] = label;
      const sizePx = Math.max(size * layout.textScale, layout.fitted ? fittedLeastPx : 0);
      const at = onStage(x, y, (flags & labelFlags.besideDisc) !== 0);
      const box = at && this.boxes(label, at, sizePx, width / across).find((each) => fits(each, taken, layout));
      if (!box) continue;
      taken.push(box);
      let key = text;
      while (this.spans.has(key)) key += "\n";
      const span = earlier.get(key) ?? Object.assign(add(this.layer, ""), { textContent: text });
      earlier.delete(key);
      this.spans.set(key, span);
      span.className = flags & labelFlags.backed ? "label backed" : "label";
      // Moving and fading need no new layout or paint.
      Object.assign(span.style, {
        color: colour.slice(0, 7),
        opacity: parseInt(colour.slice(7), 16) / 255,
        fontSize: `${sizePx}px`,
        transform: translation(box),
      });
    }
    for (const span of earlier.values()) span.remove();

    const chosen = marker && onStage(marker[0], marker[1], true);
    this.marker.hidden = !chosen;
    if (chosen) {
      this.marker.style.transform = translation(chosen);
      this.marker.style.setProperty("--reach", `${Math.round((marker[2] * width) / across) + 7}px`);
    }
    this.showLegend(legend, layout.textScale);
  }

  /** Where the server put it, and for a name beside its thing, the other side too. */
  private boxes([text, , , gap]: Label, [x, y]: Pair, sizePx: number, scale: number): Box[] {
    if (this.widths.size > 2000) this.widths.clear();
    if (!this.widths.has(text)) this.widths.set(text, (this.ruler?.measureText(text).width ?? 0) / 100);
    const width = (this.widths.get(text) ?? 0) * sizePx;
    const startingAt = (start: number): Box => [start, y - (sizePx * lineHeight) / 2, width, sizePx * lineHeight];
    if (gap === 0) return [startingAt(x - width / 2)];
    const clear = Math.max(Math.abs(gap) * scale, Math.min(Math.abs(gap), 7));
    const sides = [startingAt(x + clear), startingAt(x - clear - width)];
    return gap < 0 ? sides.reverse() : sides.slice(0, gap > 2 ? 2 : 1);
  }

  private showLegend(entries: NonNullable<Note["legend"]>, textScale: number): void {
    this.legend.style.fontSize = `${fittedLeastPx * textScale}px`;
    if (this.legendShown === entries.join()) return;
    this.legendShown = entries.join();
    this.legend.textContent = "";
    for (const [text, sample, colour] of entries) {
      Object.assign(add(this.legend, sample), { textContent: text }).style.setProperty("--sample", colour);
    }
  }
}

function fits(box: Box, taken: Box[], { stage }: Layout): boolean {
  const [left, top, width, height] = box;
  const onStage = left >= 0 && top >= 0 && left + width <= stage[0] && top + height <= stage[1];
  return onStage && !taken.some((other) => meet(box, other));
}

/** On whole pixels of the screen, where text is sharp. */
function translation([x, y]: Pair | Box): string {
  const snapped = (length: number): number => Math.round(length * devicePixelRatio) / devicePixelRatio;
  return `translate(${snapped(x)}px,${snapped(y)}px)`;
}
