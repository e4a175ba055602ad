// Warping without a GPU. The mapping is followed at the corners of small cells, and for each pixel only along edges.
import type { Pair } from "./camera";
import type { Mapping } from "./mapping";
import { follow, Kind, Trace } from "./trace";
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

  paint(mapping: Mapping, size: Pair): void {
    const { width, height } = this.canvas;
    const [columns, rows] = [Math.ceil(width / cellPx) + 1, Math.ceil(height / cellPx) + 1];
    if (this.out.width !== width || this.out.height !== height) {
      this.out = new ImageData(width, height);
      this.corners = Array.from({ length: columns * rows }, () => new Corner());
    }
    const out = new Pixels(width, height, this.out.data.buffer);
    const { corners } = this;
    const place = (x: number, y: number, corner: Corner): Corner => {
      follow(mapping, (x + 0.5) / width, (y + 0.5) / height, size, this.trace);
      return this.settle(corner);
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

  private settle(corner: Corner): Corner {
    const { trace, frame } = this;
    const behind = trace.kind === Kind.sky ? this.glow : frame;
    corner.kind = trace.kind;
    corner.x = frame.column(trace.x);
    corner.y = frame.row(trace.y);
    corner.seen = (trace.seen * 256) | 0;
    corner.held = behind.at(behind.column(trace.heldX), behind.row(trace.heldY));
    return corner;
  }
}

/** `a` and `b` are the upper corners, and `c` and `d` the lower. What stands in is smooth, so the corners' will do. */
function fillBetween({ width, height, words }: Pixels, frame: Pixels, left: number, top: number, a: Corner, b: Corner, c: Corner, d: Corner): void {
  const seenInAll = a.seen + b.seen + c.seen + d.seen;
  const count = Math.min(cellPx, width - left);
  for (let down = 0; down < cellPx && top + down < height; down++) {
    const first = (top + down) * width + left;
    let x = between(a.x, c.x, down);
    let y = between(a.y, c.y, down);
    const dx = ((between(b.x, d.x, down) - x) / cellPx) | 0;
    const dy = ((between(b.y, d.y, down) - y) / cellPx) | 0;
    if (seenInAll === 4 * 256) {
      for (let step = 0; step < count; step++, x += dx, y += dy) words[first + step] = frame.at(x, y) | opaque;
      continue;
    }
    const from = mix(a.held, c.held, down << (8 - cellBits));
    const to = mix(b.held, d.held, down << (8 - cellBits));
    const seenFrom = between(a.seen, c.seen, down);
    const seenTo = between(b.seen, d.seen, down);
    for (let step = 0; step < count; step++, x += dx, y += dy) {
      const held = mix(from, to, step << (8 - cellBits));
      words[first + step] = (seenInAll === 0 ? held : mix(held, frame.at(x, y), between(seenFrom, seenTo, step))) | opaque;
    }
  }
}

const between = (from: number, to: number, steps: number): number => from + (Math.imul(to - from, steps) >> cellBits);

export const scriptPainter = (): Painter => new ScriptPainter();
