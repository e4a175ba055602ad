import type { Frame } from "./frame";
import { codecOf, findUnit, nalTypes, nalUnits, typicalCodec } from "./h264";
import type { VideoPath, VideoRun, VideoSink } from "./video";

function start(sink: VideoSink): VideoRun {
  const pending = new Map<number, Frame>();
  let nextTimestamp = 0;
  let configuredSps = "";
  const decoder = new VideoDecoder({
    output(image) {
      const frame = pending.get(image.timestamp);
      pending.delete(image.timestamp);
      if (frame) {
        sink.decoded(frame, image);
        sink.accepted(frame);
      }
      image.close();
    },
    error: () => sink.failed(),
  });

  return {
    decode(frame) {
      const sps = frame.key && findUnit(nalUnits(frame.payload), nalTypes.sps);
      if (sps && sps.join() !== configuredSps) {
        configuredSps = sps.join();
        decoder.configure({
          codec: codecOf(sps),
          codedWidth: frame.width,
          codedHeight: frame.height,
          optimizeForLatency: true,
        });
      }
      const timestamp = nextTimestamp++;
      pending.set(timestamp, frame);
      decoder.decode(new EncodedVideoChunk({ type: frame.key ? "key" : "delta", timestamp, data: frame.payload }));
    },
    close() {
      if (decoder.state !== "closed") decoder.close();
    },
  };
}

/** Browsers offer WebCodecs only to secure contexts. */
export async function probeWebCodecs(): Promise<VideoPath | undefined> {
  if (typeof VideoDecoder === "undefined") return undefined;
  const answer = await VideoDecoder.isConfigSupported({ codec: typicalCodec }).catch(() => undefined);
  return answer?.supported ? { name: "webcodecs", start } : undefined;
}
