import type { Note } from "../view/camera";
import type { Size } from "./messages";

export interface Frame extends Size {
  codec: "jpeg" | "h264";
  key: boolean;
  still: boolean;
  number: number;
  seq: number;
  payload: Uint8Array<ArrayBuffer>;
  note?: Note;
}

const headerBytes = 16;
const noteStartBytes = 4;

export function parseFrame(message: ArrayBuffer): Frame {
  const header = new DataView(message, 0, headerBytes);
  const noteAt = message.byteLength - header.getUint16(6, true);
  const note = new TextDecoder().decode(message.slice(noteAt + noteStartBytes));
  return {
    codec: header.getUint8(0) === 2 ? "h264" : "jpeg",
    key: (header.getUint8(1) & 1) !== 0,
    still: (header.getUint8(1) & 2) !== 0,
    width: header.getUint16(2, true),
    height: header.getUint16(4, true),
    number: header.getUint32(8, true),
    seq: header.getUint32(12, true),
    payload: new Uint8Array(message, headerBytes, noteAt - headerBytes),
    note: note ? (JSON.parse(note) as Note) : undefined,
  };
}
