import type { Size } from "./messages";

export interface Frame extends Size {
  codec: "jpeg" | "h264";
  key: boolean;
  still: boolean;
  number: number;
  seq: number;
  payload: Uint8Array<ArrayBuffer>;
}

const headerBytes = 16;

export function parseFrame(message: ArrayBuffer): Frame {
  const header = new DataView(message, 0, headerBytes);
  return {
    codec: header.getUint8(0) === 2 ? "h264" : "jpeg",
    key: (header.getUint8(1) & 1) !== 0,
    still: (header.getUint8(1) & 2) !== 0,
    width: header.getUint16(2, true),
    height: header.getUint16(4, true),
    number: header.getUint32(8, true),
    seq: header.getUint32(12, true),
    payload: new Uint8Array(message, headerBytes),
  };
}
