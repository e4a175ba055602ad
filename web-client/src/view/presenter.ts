import { signal } from "@preact/signals-core";

import type { Paint } from "../stream/display";
import type { Frame } from "../stream/frame";
import type { Size } from "../stream/messages";
import { type Camera, leadsTo } from "./camera";
import { Labels } from "./labels";
import type * as warping from "./warp";

/** Between two cameras of one motion the warp stays up, since it is not as sharp as the picture under it. */
const warpKeptMs = 400;

export interface Placement extends Size {
  left: number;
  top: number;
}

/** Shows the newest frame, moved to the newest camera, with its labels. */
export class Presenter {
  readonly stage: HTMLElement;
  /** In CSS pixels of the screen that it is made for. */
  readonly pictureSize = signal<Size | undefined>(undefined);
  /** See `warpPixels` in docs/protocol.md. */
  readonly warpPixels = signal<number | undefined>(undefined);
  textScale = 1;
  follows = false;

  private readonly context: CanvasRenderingContext2D | null;
  private readonly labels: Labels;
  private placement?: Placement;
  private frame?: Frame;
  private source: HTMLCanvasElement | HTMLVideoElement;
  /** The newest, and the newest that the frame could be moved to. */
  private cameras: Camera[] = [];
  private cameraAtMs = 0;
  private askedMs?: number;
  private warping?: typeof warping;
  private warp?: warping.Warp;

  /** `canvas` lies in a holder on the stage, which also has the layer for labels. */
  constructor(
    private readonly canvas: HTMLCanvasElement,
    layer: HTMLElement,
  ) {
    this.stage = layer.parentElement ?? layer;
    this.context = canvas.getContext("2d", { alpha: false });
    this.source = canvas;
    this.labels = new Labels(layer);
  }

  /** The canvas takes each frame's size and CSS stretches it. Its data attributes say what it shows. */
  readonly paint: Paint = (frame, decoder, image) => {
    const { canvas } = this;
    const { width, height, number, seq, still, note } = frame;
    this.source = image instanceof HTMLVideoElement ? image : canvas;
    if (this.source === canvas) {
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
      this.context?.drawImage(image, 0, 0, width, height);
    }
    if (!this.frame) void this.loadWarp();
    this.frame = frame;
    const [across, down] = note?.camera.size ?? [width, height];
    const size = this.pictureSize.peek();
    if (size?.width !== across || size.height !== down) this.pictureSize.value = { width: across, height: down };
    Object.assign(canvas.dataset, { decoder, frame: number, seq, still });
    this.redraw();
  };

  aim(camera: Camera): void {
    this.cameras = [camera, ...this.reachable()];
    this.cameraAtMs = performance.now();
    this.redraw();
  }

  /** Another connection counts its moments anew. */
  forgetCameras(): void {
    this.cameras = [];
    if (this.frame?.note) this.frame.note.camera.cut = NaN;
  }

  /** Without a placement the picture fills the stage. */
  place(placement?: Placement): void {
    this.placement = placement;
    this.redraw();
  }

  /** Of this screen, to one of the picture's. */
  get scale(): number {
    const size = this.pictureSize.peek();
    return this.placement && size ? this.placement.width / size.width : 1;
  }

  redraw(): void {
    if (this.askedMs !== undefined) return;
    this.askedMs = performance.now();
    requestAnimationFrame(() => this.draw());
  }

  private reachable(): Camera[] {
    const drawn = this.frame?.note?.camera;
    return this.cameras.filter((camera) => drawn && leadsTo(drawn, camera)).slice(0, 1);
  }

  /** Without it, frames show as they come. */
  private async loadWarp(): Promise<void> {
    this.warping = await import("./warp").catch(() => undefined);
    this.warp = this.warping && new this.warping.Warp(this.canvas, await this.warping.loadBackdrop());
    this.redraw();
  }

  private draw(): void {
    this.warp = this.warp?.renewed();
    this.warpPixels.value = this.warp?.pixels;
    const { frame, warp, placement, stage } = this;
    const nowMs = performance.now();
    const waitedMs = nowMs - (this.askedMs ?? nowMs);
    this.askedMs = undefined;
    if (!frame?.note) return;
    const room = [stage.clientWidth, stage.clientHeight] as const;

    const drawn = frame.note.camera;
    // A follower feels no delay, so smoother motion is not worth the processor that its decoder needs.
    const warps = warp?.works && (warp.onGpu || !this.follows);
    const [later = drawn] = warps ? this.reachable() : [];
    const carry = later === drawn ? undefined : this.warping?.carrier(drawn, later);
    const goesOn = warps && warp.showing && !frame.still && drawn.warps !== false && nowMs < this.cameraAtMs + warpKeptMs;
    if (carry || goesOn) warp?.draw(this.source, frame.note, later, waitedMs);
    else warp?.hide();

    const { left = 0, top = 0, width = room[0], height = room[1] } = placement ?? {};
    const pixels = Object.entries({ left, top, width, height }).map(([side, px]) => [side, placement ? `${px}px` : ""]);
    Object.assign(this.canvas.parentElement?.style ?? {}, Object.fromEntries(pixels));
    const layout = { box: [left, top, width, height], stage: room, textScale: this.textScale, fitted: !!placement } as const;
    this.labels.show(frame.note, layout, carry);
  }
}
