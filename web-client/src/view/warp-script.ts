// Warping without a GPU. The mapping is followed at the corners of small cells, and for each pixel only along edges.
import type { Pair } from "./camera";
import type { Mapping } from "./mapping";
import { follow, Kind, row, Trace } from "./trace";
import type { Painter } from "./warp";

const cellBits = 3;
const cellPx = 1 << cellBits;
const opaque = 0xff << 24;
const glowShrink = 4;

class Pixels {
  readonly words: Int32Array;

  constructor(
    readonly width: number,
    readonly height: number,
    buffer: ArrayBuffer = new ArrayBuffer(4 * width * height),
  ) {
    this.words = new Int32Array(buffer);
  }

  /** From 0 to 1 across, to 65536ths of a pixel. Past the edge it is the edge. */
  column(u: number): number {
    return fixed(u, this.width);
  }

  row(v: number): number {
    return fixed(v, this.height);
  }

  /** Bilinear. */
  at(x: number, y: number): number {
    const { width, words } = this;
    const first = Math.imul(y >> 16, width) + (x >> 16);
    const across = (x >> 8) & 255;
    const upper = mix(words[first] ?? 0, words[first + 1] ?? 0, across);
    return mix(upper, mix(words[first + width] ?? 0, words[first + width + 1] ?? 0, across), (y >> 8) & 255);
  }

  /** `at` along a line, written out since this is where the time goes. */
  copyRow(to: Int32Array, first: number, count: number, x: number, y: number, dx: number, dy: number): void {
    const { width, words } = this;
    for (let index = first; index < first + count; index++, x = (x + dx) | 0, y = (y + dy) | 0) {
      const from = (Math.imul(y >> 16, width) + (x >> 16)) | 0;
      const a = words[from] ?? 0;
      const b = words[from + 1] ?? 0;
      const c = words[from + width] ?? 0;
      const d = words[from + width + 1] ?? 0;
      const ofD = ((x >> 12) & 15) * ((y >> 12) & 15);
      const ofB = (((x >> 12) & 15) << 4) - ofD;
      const ofC = (((y >> 12) & 15) << 4) - ofD;
      const ofA = 256 - ofB - ofC - ofD;
      const redAndBlue =
        Math.imul(a & 0xff00ff, ofA) + Math.imul(b & 0xff00ff, ofB) + Math.imul(c & 0xff00ff, ofC) + Math.imul(d & 0xff00ff, ofD);
      const green = Math.imul(a & 0xff00, ofA) + Math.imul(b & 0xff00, ofB) + Math.imul(c & 0xff00, ofC) + Math.imul(d & 0xff00, ofD);
      to[index] = (((redAndBlue + 0x800080) >> 8) & 0xff00ff) | (((green + 0x8000) >> 8) & 0xff00) | opaque;
    }
  }
}

function fixed(share: number, size: number): number {
  const place = share * size - 0.5;
  return ((place > 0 ? (place < size - 1.01 ? place : size - 1.01) : 0) * 65536) | 0;
}

/** A trace in whole numbers, which are far quicker. */
class Corner {
  kind = Kind.sky;
  x = 0;
  y = 0;
  /** In 256ths. */
  seen = 0;
  /** The colour of what stands in. */
  held = 0;
}

/** Red and blue share one multiplication. `share` is in 256ths. */
function mix(a: number, b: number, share: number): number {
  const redAndBlue = (Math.imul(a & 0xff00ff, 256 - share) + Math.imul(b & 0xff00ff, share) + 0x800080) >> 8;
  const green = (Math.imul(a & 0xff00, 256 - share) + Math.imul(b & 0xff00, share) + 0x8000) >> 8;
  return (redAndBlue & 0xff00ff) | (green & 0xff00);
}

/** The light of the sky without its stars and lines: the darkest of a few pixels of each block. */
function glowOf({ width, height, words }: Pixels): Pixels {
  const glow = new Pixels(Math.ceil(width / glowShrink), Math.ceil(height / glowShrink));
  const darker = (a: number, b = a): number => ((a & 0xff00) < (b & 0xff00) ? a : b);
  for (let y = 0; y < glow.height; y++) {
    for (let x = 0; x < glow.width; x++) {
      const first = (y * width + x) * glowShrink + width;
      glow.words[y * glow.width + x] = darker(darker(words[first - width] ?? 0, words[first + 3]), words[first + 2 * width + 1]);
    }
  }
  return glow;
}

class ScriptPainter implements Painter {
  readonly canvas = document.createElement("canvas");
  readonly onGpu = false;

  private readonly context = this.canvas.getContext("2d", { alpha: false });
  private readonly reader = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  private frame = new Pixels(2, 2);
  private glow = this.frame;
  private out = new ImageData(1, 1);
  private corners: Corner[] = [];
  private readonly trace = new Trace();

  private readonly backdrop: Pixels;

  constructor({ width, height, data }: ImageData) {
    this.backdrop = new Pixels(width, height, data.buffer);
  }

  isLost = (): boolean => !this.context || !this.reader;

  take(source: HTMLCanvasElement | HTMLVideoElement): void {
    const { reader } = this;
    const { width, height } = this.canvas;
    if (!reader) return;
    if (reader.canvas.width !== width || reader.canvas.height !== height) Object.assign(reader.canvas, { width, height });
    reader.drawImage(source, 0, 0, width, height);
    this.frame = new Pixels(width, height, reader.getImageData(0, 0, width, height).data.buffer);
    this.glow = glowOf(this.frame);
  }

  paint(mapping: Mapping, size: Pair, milkyWay: number): void {
    const { width, height } = this.canvas;
    const [columns, rows] = [Math.ceil(width / cellPx) + 1, Math.ceil(height / cellPx) + 1];
    if (this.out.width !== width || this.out.height !== height) {
      this.out = new ImageData(width, height);
      this.corners = Array.from({ length: columns * rows }, () => new Corner());
    }
    const out = new Pixels(width, height, this.out.data.buffer);
    const { corners } = this;
    const place = (x: number, y: number, corner: Corner): Corner => {
      const u = (x + 0.5) / width;
      const v = (y + 0.5) / height;
      follow(mapping, u, v, size, this.trace);
      this.settle(corner);
      if (milkyWay > 0 && corner.kind === Kind.sky) corner.held = mix(0, this.backdropAt(mapping, u, v), (Math.min(milkyWay, 1) * 256) | 0);
      return corner;
    };
    corners.forEach((corner, index) => place((index % columns) * cellPx, Math.floor(index / columns) * cellPx, corner));

    const spare = new Corner();
    for (let top = 0; top < height; top += cellPx) {
      for (let left = 0, first = (top / cellPx) * columns; left < width; left += cellPx, first++) {
        const a = corners[first] ?? spare;
        const b = corners[first + 1] ?? spare;
        const c = corners[first + columns] ?? spare;
        const d = corners[first + columns + 1] ?? spare;
        if (a.kind !== Kind.limb && a.kind === b.kind && a.kind === c.kind && a.kind === d.kind) {
          fillBetween(out, this.frame, left, top, a, b, c, d);
          continue;
        }
        for (let y = top; y < top + cellPx && y < height; y++) {
          for (let x = left; x < left + cellPx && x < width; x++) {
            place(x, y, spare);
            out.words[y * width + x] = mix(spare.held, this.frame.at(spare.x, spare.y), spare.seen) | opaque;
          }
        }
      }
    }
    this.context?.putImageData(this.out, 0, 0);
  }

  private backdropAt({ rays }: Mapping, u: number, v: number): number {
    const { backdrop } = this;
    const x = row(rays, 0, u, v, 1);
    const y = row(rays, 1, u, v, 1);
    const north = Math.atan2(row(rays, 2, u, v, 1), Math.sqrt(x * x + y * y));
    return backdrop.at(backdrop.column(0.5 + Math.atan2(y, x) / 2 / Math.PI), backdrop.row(0.5 - north / Math.PI));
  }

  private settle(corner: Corner): void {
    const { trace, frame } = this;
    const behind = trace.kind === Kind.sky ? this.glow : frame;
    corner.kind = trace.kind;
    corner.x = frame.column(trace.x);
    corner.y = frame.row(trace.y);
    corner.seen = (trace.seen * 256) | 0;
    corner.held = behind.at(behind.column(trace.heldX), behind.row(trace.heldY));
  }
}

/** `a` and `b` are the upper corners, and `c` and `d` the lower. What stands in is smooth, so the corners' will do. */
function fillBetween({ width, height, words }: Pixels, frame: Pixels, left: number, top: number, a: Corner, b: Corner, c: Corner, d: Corner): void {
  const seenInAll = a.seen + b.seen + c.seen + d.seen;
  const count = Math.min(cellPx, width - left);
  for (let down = 0; down < cellPx && top + down < height; down++) {
    const first = (top + down) * width + left;
    const x = between(a.x, c.x, down);
    const y = between(a.y, c.y, down);
    const dx = ((between(b.x, d.x, down) - x) / cellPx) | 0;
    const dy = ((between(b.y, d.y, down) - y) / cellPx) | 0;
    if (seenInAll > 0) frame.copyRow(words, first, count, x, y, dx, dy);
    if (seenInAll === 4 * 256) continue;
    const held = mix(mix(a.held, c.held, down << (8 - cellBits)), mix(b.held, d.held, down << (8 - cellBits)), 128);
    if (seenInAll === 0) words.fill(held | opaque, first, first + count);
    else veil(words, first, count, held, between(a.seen, c.seen, down), between(b.seen, d.seen, down));
  }
}

function veil(words: Int32Array, first: number, count: number, held: number, seenFrom: number, seenTo: number): void {
  for (let step = 0; step < count; step++)
    words[first + step] = mix(held, words[first + step] ?? 0, between(seenFrom, seenTo, step)) | opaque;
}

const between = (from: number, to: number, steps: number): number => from + (Math.imul(to - from, steps) >> cellBits);

export const scriptPainter = (backdrop: ImageData): Painter => new ScriptPainter(backdrop);
