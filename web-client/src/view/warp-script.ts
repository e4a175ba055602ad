// Warping without a GPU. The mapping is followed at the corners of small cells, which are split where an edge crosses them.
import type { Pair } from "./camera";
import type { Mapping } from "./mapping";
import { follow, Kind, row, Trace } from "./trace";
import type { Painter } from "./warp";

const cellBits = 3;
/** Near a globe's limb the mapping bends too much for larger cells. */
const limbBits = 2;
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
  /** The colour of what stands in, unless all is seen. */
  held = 0;
}

/** The corners that splitting a cell adds. */
class Cross {
  readonly top = new Corner();
  readonly left = new Corner();
  readonly middle = new Corner();
  readonly right = new Corner();
  readonly bottom = new Corner();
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
  private readonly crosses = Array.from({ length: cellBits + 1 }, () => new Cross());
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
    const { corners, crosses, frame, trace } = this;
    const spare = new Corner();
    const place = (x: number, y: number, corner: Corner): void => {
      const u = (x + 0.5) / width;
      const v = (y + 0.5) / height;
      follow(mapping, u, v, size, trace);
      corner.kind = trace.kind;
      corner.x = frame.column(trace.x);
      corner.y = frame.row(trace.y);
      corner.seen = (trace.seen * 256) | 0;
      if (corner.seen === 256) return;
      const behind = trace.kind === Kind.sky ? this.glow : frame;
      corner.held =
        milkyWay > 0 && trace.kind === Kind.sky
          ? mix(0, this.backdropAt(mapping, u, v), (Math.min(milkyWay, 1) * 256) | 0)
          : behind.at(behind.column(trace.heldX), behind.row(trace.heldY));
    };
    const fill = (left: number, top: number, bits: number, a: Corner, b: Corner, c: Corner, d: Corner): void => {
      if (left >= width || top >= height) return;
      const isEven = a.kind === b.kind && a.kind === c.kind && a.kind === d.kind && (a.kind !== Kind.limb || bits <= limbBits);
      const cross = crosses[bits];
      if (bits === 0 || !cross) out.words[top * width + left] = mix(a.held, frame.at(a.x, a.y), a.seen) | opaque;
      else if (isEven) fillBetween(out, frame, left, top, bits, a, b, c, d);
      else split(left, top, bits, a, b, c, d, cross);
    };
    const split = (left: number, top: number, bits: number, a: Corner, b: Corner, c: Corner, d: Corner, cross: Cross): void => {
      const half = 1 << (bits - 1);
      place(left + half, top, cross.top);
      place(left, top + half, cross.left);
      place(left + half, top + half, cross.middle);
      // A single pixel is its first corner.
      if (half > 1) place(left + 2 * half, top + half, cross.right);
      if (half > 1) place(left + half, top + 2 * half, cross.bottom);
      fill(left, top, bits - 1, a, cross.top, cross.left, cross.middle);
      fill(left + half, top, bits - 1, cross.top, b, cross.middle, cross.right);
      fill(left, top + half, bits - 1, cross.left, cross.middle, c, cross.bottom);
      fill(left + half, top + half, bits - 1, cross.middle, cross.right, cross.bottom, d);
    };

    corners.forEach((corner, index) => place((index % columns) * cellPx, Math.floor(index / columns) * cellPx, corner));
    for (let top = 0; top < height; top += cellPx) {
      for (let left = 0, first = (top / cellPx) * columns; left < width; left += cellPx, first++) {
        const below = first + columns;
        fill(left, top, cellBits, corners[first] ?? spare, corners[first + 1] ?? spare, corners[below] ?? spare, corners[below + 1] ?? spare);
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
}

/** `a` and `b` are the upper corners, and `c` and `d` the lower. What stands in is smooth, so the corners' will do. */
function fillBetween({ width, height, words }: Pixels, frame: Pixels, left: number, top: number, bits: number, a: Corner, b: Corner, c: Corner, d: Corner): void {
  const side = 1 << bits;
  const seenInAll = a.seen + b.seen + c.seen + d.seen;
  const count = Math.min(side, width - left);
  const rows = Math.min(side, height - top);
  for (let down = 0; down < rows && seenInAll > 0; down++) {
    const x = between(a.x, c.x, down, bits);
    const y = between(a.y, c.y, down, bits);
    const dx = ((between(b.x, d.x, down, bits) - x) / side) | 0;
    const dy = ((between(b.y, d.y, down, bits) - y) / side) | 0;
    frame.copyRow(words, (top + down) * width + left, count, x, y, dx, dy);
  }
  if (seenInAll === 4 * 256) return;

  const someHeld = heldOr(a, heldOr(b, heldOr(c, d.held)));
  const upperHeld = mix(heldOr(a, someHeld), heldOr(b, someHeld), 128);
  const lowerHeld = mix(heldOr(c, someHeld), heldOr(d, someHeld), 128);
  for (let down = 0; down < rows; down++) {
    const first = (top + down) * width + left;
    const held = mix(upperHeld, lowerHeld, down << (8 - bits));
    if (seenInAll === 0) words.fill(held | opaque, first, first + count);
    else veil(words, first, count, held, between(a.seen, c.seen, down, bits), between(b.seen, d.seen, down, bits), bits);
  }
}

function veil(words: Int32Array, first: number, count: number, held: number, seenFrom: number, seenTo: number, bits: number): void {
  for (let step = 0; step < count; step++)
    words[first + step] = mix(held, words[first + step] ?? 0, between(seenFrom, seenTo, step, bits)) | opaque;
}

const heldOr = (corner: Corner, other: number): number => (corner.seen < 256 ? corner.held : other);

const between = (from: number, to: number, steps: number, bits: number): number => from + (Math.imul(to - from, steps) >> bits);

export const scriptPainter = (backdrop: ImageData): Painter => new ScriptPainter(backdrop);
