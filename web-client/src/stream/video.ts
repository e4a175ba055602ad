import type { Frame } from "./frame";

/** What a video decoder tells the display. */
export interface VideoSink {
  /** The server may send more. */
  accepted(frame: Frame): void;
  /** With a video element as the image, the frame is showing in that, under the canvas. */
  decoded(frame: Frame, image: CanvasImageSource): void;
  failed(): void;
  wantsKeyFrame(): void;
}

/** One run of H.264, from a key frame until it is closed or fails. */
export interface VideoRun {
  /** May throw, which is a failure like any other. */
  decode(frame: Frame): void;
  close(): void;
}

export interface VideoPath {
  name: "webcodecs" | "mse";
  start(sink: VideoSink): VideoRun;
}
