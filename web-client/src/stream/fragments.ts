import mp4 from "mux.js/lib/mp4/mp4-generator.js";

import type { Frame } from "./frame";
import { findUnit, nalTypes, nalUnits } from "./h264";
import type { Slot } from "./timeline";

const track = { id: 1, type: "video" };

function joined(parts: Uint8Array[]): Uint8Array<ArrayBuffer> {
  const whole = new Uint8Array(parts.reduce((sum, { length }) => sum + length, 0));
  let offset = 0;
  for (const part of parts) {
    whole.set(part, offset);
    offset += part.length;
  }
  return whole;
}

function withLength(unit: Uint8Array): Uint8Array[] {
  const length = new Uint8Array(4);
  new DataView(length.buffer).setUint32(0, unit.length);
  return [length, unit];
}

function initSegment({ width, height }: Frame, units: Uint8Array[]): Uint8Array {
  const [sps, pps] = [findUnit(units, nalTypes.sps), findUnit(units, nalTypes.pps)];
  const [, profileIdc, profileCompatibility, levelIdc] = sps;
  return mp4.initSegment([
    { ...track, width, height, sps: [sps], pps: [pps], profileIdc, profileCompatibility, levelIdc },
  ]);
}

/** The `index`th frame of a run as fragmented MP4. A key frame brings its own header, as its size may be new. */
export function fragmentOf(frame: Frame, index: number, { start, duration }: Slot): Uint8Array<ArrayBuffer> {
  const units = nalUnits(frame.payload);
  const data = joined(units.flatMap(withLength));
  const flags = { dependsOn: frame.key ? 2 : 1, isNonSyncSample: frame.key ? 0 : 1 };
  const samples = [{ duration, size: data.length, compositionTimeOffset: 0, flags }];
  const fragment = [
    mp4.moof(index, [{ ...track, baseMediaDecodeTime: start, samples }]),
    mp4.mdat(data),
  ];
  return joined(frame.key ? [initSegment(frame, units), ...fragment] : fragment);
}
