// H.264 where there is no WebCodecs, as on plain HTTP: through Media Source Extensions, in a video element.
import { fragmentOf } from "./fragments";
import type { Frame } from "./frame";
import { typicalCodec } from "./h264";
import { reserveFor, ticksPerS, Timeline } from "./timeline";
import type { VideoPath, VideoRun, VideoSink } from "./video";

const mimeType = `video/mp4; codecs="${typicalCodec}"`;
/** A buffer can be trimmed only at a key frame, and a phone's holds little. */
const bytesBetweenKeyFrames = 8e6;
/** Browsers round media times. This is less than any frame lasts. */
const roundingS = 0.002;

/** iPhones have only the managed kind. */
const { ManagedMediaSource, MediaSource: PlainMediaSource } = globalThis as Partial<
  Record<"ManagedMediaSource" | "MediaSource", typeof MediaSource>
>;
const Source = PlainMediaSource ?? ManagedMediaSource;

class MseRun implements VideoRun {
  private readonly video = document.createElement("video");
  private readonly timeline = new Timeline(reserveFor(navigator.userAgent));
  private readonly waiting: { frame: Frame; arrivedS: number }[] = [];
  /** Appended and not yet shown, in order. */
  private unshown: { frame: Frame; startS: number }[] = [];
  private buffer?: SourceBuffer;
  private appending?: Frame;
  private count = 0;
  private keyS = 0;
  private trimmedS = 0;
  private shownS = 0;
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
    this.waiting.push({ frame, arrivedS: performance.now() / 1000 });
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
    if (this.trimmedS < this.keyS && this.keyS <= this.shownS) {
      this.trimmedS = this.keyS;
      this.buffer.remove(0, this.keyS - roundingS);
      return;
    }
    const next = this.waiting.shift();
    if (!next) return;
    const frame = (this.appending = next.frame);
    const slot = this.timeline.next(next.arrivedS, this.video.currentTime);
    const startS = slot.start / ticksPerS;
    if (frame.key) [this.keyS, this.bytesSinceKey] = [startS, 0];
    this.bytesSinceKey += frame.payload.length;
    if (this.bytesSinceKey > bytesBetweenKeyFrames) {
      this.bytesSinceKey = 0;
      this.sink.wantsKeyFrame();
    }
    this.unshown.push({ frame, startS });
    this.buffer.appendBuffer(fragmentOf(frame, this.count++, slot));
  }

  private appended(): void {
    if (this.appending) this.sink.accepted(this.appending);
    this.appending = undefined;
    // Where playing is refused, as in an iPhone's low-power mode, nothing shows and the display turns to JPEG.
    if (this.video.paused) this.video.play().catch(() => undefined);
    this.feed();
  }

  private watchFrames(): void {
    this.video.requestVideoFrameCallback((_, { mediaTime }) => {
      if (this.closed) return;
      this.watchFrames();
      this.shownS = mediaTime + roundingS;
      const shown = this.unshown.filter(({ startS }) => startS <= this.shownS).pop();
      this.unshown = this.unshown.filter(({ startS }) => startS > this.shownS);
      if (shown) this.sink.decoded(shown.frame, this.video);
    });
  }
}

/** The video element goes under the canvas. */
export function probeMse(canvas: Element): VideoPath | undefined {
  if (!Source?.isTypeSupported(mimeType) || !("requestVideoFrameCallback" in HTMLVideoElement.prototype))
    return undefined;
  return { name: "mse", start: (sink) => new MseRun(new Source(), canvas, sink) };
}
