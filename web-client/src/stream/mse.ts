// H.264 where there is no WebCodecs, as on plain HTTP: through Media Source Extensions, in a video element.
import { fragmentOf, framesPerSecond } from "./fragments";
import type { Frame } from "./frame";
import { typicalCodec } from "./h264";
import type { VideoPath, VideoRun, VideoSink } from "./video";

const mimeType = `video/mp4; codecs="${typicalCodec}"`;
/** A buffer can be trimmed only at a key frame, and a phone's holds little. */
const bytesBetweenKeyFrames = 8e6;
const lateFrames = 3;
const catchUpRate = 3;

/** iPhones have only the managed kind. */
const { ManagedMediaSource, MediaSource: PlainMediaSource } = globalThis as Partial<
  Record<"ManagedMediaSource" | "MediaSource", typeof MediaSource>
>;
const Source = PlainMediaSource ?? ManagedMediaSource;

class MseRun implements VideoRun {
  private readonly video = document.createElement("video");
  private readonly waiting: Frame[] = [];
  /** Appended and not yet shown, by their place in the run. */
  private readonly unshown = new Map<number, Frame>();
  private buffer?: SourceBuffer;
  private appending?: Frame;
  private count = 0;
  private keyIndex = 0;
  private trimmedIndex = 0;
  private shownIndex = 0;
  private bytesSinceKey = 0;
  private closed = false;

  constructor(
    source: MediaSource,
    canvas: Element,
    private readonly sink: VideoSink,
  ) {
    const { video } = this;
    Object.assign(video, { muted: true, playsInline: true, disableRemotePlayback: true });
    video.setAttribute("aria-hidden", "true");
    video.onerror = () => sink.failed();
    video.src = URL.createObjectURL(source);
    source.addEventListener("sourceopen", () => this.guarded(() => this.open(source)), { once: true });
    canvas.before(video);
    this.watchFrames();
  }

  decode(frame: Frame): void {
    this.waiting.push(frame);
    this.feed();
  }

  close(): void {
    this.closed = true;
    const { video } = this;
    video.onerror = null;
    URL.revokeObjectURL(video.src);
    video.removeAttribute("src");
    video.load();
    video.remove();
  }

  private guarded(work: () => void): void {
    try {
      if (!this.closed) work();
    } catch {
      this.sink.failed();
    }
  }

  private open(source: MediaSource): void {
    // An endless stream is played from its first frame, with no buffering ahead.
    source.duration = Infinity;
    this.buffer = source.addSourceBuffer(mimeType);
    this.buffer.onupdateend = () => this.guarded(() => this.appended());
    this.feed();
  }

  private feed(): void {
    if (!this.buffer || this.buffer.updating) return;
    if (this.trimmedIndex < this.keyIndex && this.keyIndex <= this.shownIndex) {
      this.trimmedIndex = this.keyIndex;
      this.buffer.remove(0, (this.keyIndex - 0.5) / framesPerSecond);
      return;
    }
    const frame = (this.appending = this.waiting.shift());
    if (!frame) return;
    if (frame.key) [this.keyIndex, this.bytesSinceKey] = [this.count, 0];
    this.bytesSinceKey += frame.payload.length;
    if (this.bytesSinceKey > bytesBetweenKeyFrames) {
      this.bytesSinceKey = 0;
      this.sink.wantsKeyFrame();
    }
    this.unshown.set(this.count, frame);
    this.buffer.appendBuffer(fragmentOf(frame, this.count++));
  }

  private appended(): void {
    if (this.appending) this.sink.accepted(this.appending);
    this.appending = undefined;
    // Where playing is refused, as in an iPhone's low-power mode, nothing shows and the display turns to JPEG.
    if (this.video.paused) this.video.play().catch(() => undefined);
    this.keepUp();
    this.feed();
  }

  private keepUp(): void {
    const rate = this.unshown.size > lateFrames ? catchUpRate : 1;
    if (this.video.playbackRate !== rate) this.video.playbackRate = rate;
  }

  private watchFrames(): void {
    this.video.requestVideoFrameCallback((_, { mediaTime }) => {
      if (this.closed) return;
      this.watchFrames();
      this.shownIndex = Math.round(mediaTime * framesPerSecond);
      const frame = this.unshown.get(this.shownIndex);
      for (const index of this.unshown.keys()) if (index <= this.shownIndex) this.unshown.delete(index);
      this.keepUp();
      if (frame) this.sink.decoded(frame);
    });
  }
}

/** The video element goes under the canvas. */
export function probeMse(canvas: Element): VideoPath | undefined {
  if (!Source?.isTypeSupported(mimeType) || !("requestVideoFrameCallback" in HTMLVideoElement.prototype))
    return undefined;
  return { name: "mse", start: (sink) => new MseRun(new Source(), canvas, sink) };
}
