import type { Frame } from "./frame";
import type { Outgoing } from "./messages";
import { StutterWatch } from "./stutter";
import type { VideoPath, VideoRun, VideoSink } from "./video";

/** A hardware decoder may hold a frame or two for ever; one that holds this many for this long does not work. */
const silence = { frames: 3, ms: 2000 };
const failuresBeforeJpeg = 3;
/** Thousands of followers would keep the server busy with an acknowledgement for each frame. */
const followersWaitMs = 75;

/** Puts a frame before the user. A video element as the `image` already shows it. */
export type Paint = (frame: Frame, decoder: string, image: CanvasImageSource) => void;

/** Decodes the frames of one connection, paints them in order and acknowledges them. */
export class Display {
  private readonly arrivalOf = new WeakMap<Frame, { place: number; atMs: number }>();
  private readonly stutter = new StutterWatch();
  private arrivals = 0;
  private paintedArrival = 0;
  private acknowledged?: Frame;
  private run?: VideoRun;
  private keyFrameAsked = false;
  private unanswered = 0;
  private failures = 0;
  private watchdog?: ReturnType<typeof setTimeout>;
  private ackTimer?: ReturnType<typeof setTimeout>;
  private closed = false;

  constructor(
    private video: VideoPath | undefined,
    private readonly paint: Paint,
    private readonly send: (message: Outgoing) => void,
    private readonly follows = () => false,
  ) {}

  get codecs(): string[] {
    return this.video ? ["h264", "jpeg"] : ["jpeg"];
  }

  receive(frame: Frame): void {
    this.arrivalOf.set(frame, { place: ++this.arrivals, atMs: performance.now() });
    if (frame.codec === "jpeg") void this.decodeJpeg(frame);
    else this.decodeVideo(frame);
  }

  /** Gives the decoder back, as a hidden tab should. The next key frame starts another. */
  stopVideo(): void {
    this.run?.close();
    this.run = undefined;
    this.keyFrameAsked = false;
    this.stutter.rest();
    this.calmWatchdog();
  }

  close(): void {
    this.closed = true;
    this.stopVideo();
  }

  private async decodeJpeg(frame: Frame): Promise<void> {
    try {
      const image = await createImageBitmap(new Blob([frame.payload], { type: "image/jpeg" }));
      if (this.show(frame, "jpeg", image)) this.stutter.rest();
      image.close();
    } catch (error) {
      console.warn(`frame ${frame.number} did not decode`, error);
    }
    this.acknowledge(frame);
  }

  private decodeVideo(frame: Frame): void {
    try {
      if (this.video && frame.key) this.run ??= this.video.start(this.sink(this.video.name));
      if (this.run) {
        if (++this.unanswered === silence.frames) this.watchdog = setTimeout(() => this.useJpeg(), silence.ms);
        this.stutter.arrived(performance.now());
        this.run.decode(frame);
        return;
      }
      this.askForKeyFrame();
    } catch {
      this.videoFailed();
    }
    this.acknowledge(frame);
  }

  private sink(decoder: string): VideoSink {
    return {
      accepted: (frame) => this.acknowledge(frame),
      decoded: (frame, image) => {
        this.failures = 0;
        this.calmWatchdog();
        const nowMs = performance.now();
        const lateMs = nowMs - (this.arrivalOf.get(frame)?.atMs ?? nowMs);
        if (this.show(frame, decoder, image) && this.stutter.shown(nowMs, lateMs)) this.useJpeg();
      },
      failed: () => this.videoFailed(),
      wantsKeyFrame: () => this.send({ type: "keyframe" }),
    };
  }

  private calmWatchdog(): void {
    clearTimeout(this.watchdog);
    this.unanswered = 0;
  }

  private videoFailed(): void {
    this.stopVideo();
    if (++this.failures >= failuresBeforeJpeg) this.useJpeg();
    else this.askForKeyFrame();
  }

  private askForKeyFrame(): void {
    if (this.video && !this.keyFrameAsked) this.send({ type: "keyframe" });
    this.keyFrameAsked = true;
  }

  private useJpeg(): void {
    this.stopVideo();
    this.video = undefined;
    this.send({ type: "codecs", codecs: this.codecs });
    this.send({ type: "keyframe" });
  }

  private arrival(frame: Frame | undefined): number {
    return (frame && this.arrivalOf.get(frame)?.place) ?? 0;
  }

  /** Decoders finish out of order, and a frame that one held back must not cover the still. */
  private show(frame: Frame, decoder: string, image: CanvasImageSource): boolean {
    if (this.closed || this.arrival(frame) <= this.paintedArrival) return false;
    this.paintedArrival = this.arrival(frame);
    this.paint(frame, decoder, image);
    return true;
  }

  private acknowledge(frame: Frame): void {
    if (this.closed || this.arrival(frame) <= this.arrival(this.acknowledged)) return;
    this.acknowledged = frame;
    const sendNewest = (): void => {
      clearTimeout(this.ackTimer);
      this.ackTimer = undefined;
      if (!this.closed) this.send({ type: "ack", frame: this.acknowledged?.number });
    };
    if (frame.codec === "h264" && this.follows()) this.ackTimer ??= setTimeout(sendNewest, followersWaitMs);
    else sendNewest();
  }
}
