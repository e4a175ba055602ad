// Draws a frame as a later camera would see it, over the picture. It loads after the first frame.
import backdropPath from "../../../data/sky/milky-way-small.jpg";
import type { Camera, Note, Pair } from "./camera";
import { type Mapping, mappingBetween } from "./mapping";
import { Pace } from "./pace";
import { carry } from "./trace";
import { scriptPainter } from "./warp-script";
import { shaderPainter } from "./warp-shader";

const shaderPixels = 1920 * 1080;
const scriptPixels = 640 * 360;

export interface Painter {
  readonly canvas: HTMLCanvasElement;
  readonly onGpu: boolean;
  isLost(): boolean;
  take(source: HTMLCanvasElement | HTMLVideoElement): void;
  /** Fills the canvas from the frame that it took. `size` is the picture's, in CSS pixels. */
  paint(mapping: Mapping, size: Pair, milkyWay: number): void;
}

export type Carry = (point: Pair, besideDisc?: boolean) => Pair | undefined;

/** Moves the points of a frame to a later camera, unless none would move by as much as a pixel. */
export function carrier(drawn: Camera, later: Camera): Carry | undefined {
  const mapping = mappingBetween(drawn, later, drawn.near?.plane);
  const moves = (point: Pair): boolean => {
    const [x, y] = carry(mapping, point) ?? [-1, -1];
    return Math.hypot((x - point[0]) * drawn.size[0], (y - point[1]) * drawn.size[1]) > 0.75;
  };
  const samples = [0.1, 0.45, 0.9];
  if (!samples.some((x) => samples.some((y) => moves([x, y])))) return undefined;
  return (point, besideDisc) => carry(mapping, point, besideDisc);
}

/** The Milky Way, for the sky that a frame did not see. Black if it does not load. */
export async function loadBackdrop(): Promise<ImageData> {
  const image = Object.assign(new Image(), { src: new URL(backdropPath, import.meta.url).href });
  await image.decode().catch(() => undefined);
  const { naturalWidth: width, naturalHeight: height } = image;
  const context = width > 0 && Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
  if (!context) return new ImageData(2, 2);
  context.drawImage(image, 0, 0);
  return context.getImageData(0, 0, width, height);
}

export class Warp {
  private readonly painter: Painter;
  private readonly pace: Pace;
  private taken?: Note;

  constructor(
    private readonly picture: HTMLCanvasElement,
    private readonly backdrop: ImageData,
  ) {
    this.painter = shaderPainter(backdrop) ?? scriptPainter(backdrop);
    this.pace = new Pace(this.painter.onGpu ? shaderPixels : scriptPixels);
    picture.after(Object.assign(this.painter.canvas, { id: "warp", hidden: true }));
  }

  /** The most that it makes use of, if that is few. */
  get pixels(): number | undefined {
    return this.onGpu || !this.works ? undefined : scriptPixels;
  }

  get onGpu(): boolean {
    return this.painter.onGpu;
  }

  get works(): boolean {
    return !this.painter.isLost() && this.pace.keepsUp(performance.now());
  }

  get showing(): boolean {
    return !this.painter.canvas.hidden;
  }

  /** This one, or another in its place if the browser has taken its GPU away, as it may from a hidden tab. */
  renewed(): Warp {
    if (!this.painter.onGpu || !this.painter.isLost()) return this;
    this.painter.canvas.remove();
    return new Warp(this.picture, this.backdrop);
  }

  hide(): void {
    this.painter.canvas.hidden = true;
  }

  /** `source` shows the frame that came with `note`. */
  draw(source: HTMLCanvasElement | HTMLVideoElement, note: Note, later: Camera, waitedMs: number): void {
    const { painter } = this;
    const { canvas } = painter;
    const drawn = note.camera;
    const startMs = performance.now();
    const [across, down] = drawn.size;
    const ratio = Math.min(devicePixelRatio, Math.sqrt(this.pace.pixels / (across * down)));
    const [width, height] = [Math.max(8, Math.round(across * ratio)), Math.max(8, Math.round(down * ratio))];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    if (this.taken !== note) painter.take(source);
    this.taken = note;

    painter.paint(mappingBetween(later, drawn, drawn.near?.plane), drawn.size, note.milkyWay);
    canvas.hidden = false;
    canvas.dataset.moment = String(later.moment);
    this.pace.took(waitedMs + performance.now() - startMs, startMs);
  }
}
