// A viewer without a browser: it speaks the protocol of docs/protocol.md and keeps all that it is sent.
import { once } from "node:events";

import WebSocket from "ws";

import { until } from "./until.js";

export function parseFrame(bytes) {
  return {
    type: "frame",
    codec: { 1: "jpeg", 2: "h264" }[bytes[0]],
    key: Boolean(bytes[1] & 1),
    still: Boolean(bytes[1] & 2),
    width: bytes.readUInt16LE(2),
    height: bytes.readUInt16LE(4),
    number: bytes.readUInt32LE(8),
    seq: bytes.readUInt32LE(12),
    payload: bytes.subarray(16, bytes.length - bytes.readUInt16LE(6)),
    note: bytes.subarray(bytes.length - bytes.readUInt16LE(6) + 4),
  };
}

export class Viewer {
  /** Everything received, in order. Frames have the type "frame". */
  messages = [];
  /** The close code, once the connection has ended. */
  closeCode = undefined;
  #seq = 0;
  #taken = new WeakSet();

  /**
   * Connects and says hello. Options other than these go into the hello.
   * `autoAck: false` leaves acknowledging to the test, and `hello: false` the first message.
   */
  static async connect(server, { room, headers, autoAck = true, hello = true, ...fields } = {}) {
    const url = `${server.url.replace(/^http/, "ws")}ws${room ? `?room=${room}` : ""}`;
    const viewer = new Viewer(new WebSocket(url, { headers }), autoAck);
    await once(viewer.socket, "open");
    if (hello) viewer.send({ type: "hello", protocol: 1, width: 320, height: 180, dpr: 1, codecs: ["jpeg"], ...fields });
    return viewer;
  }

  constructor(socket, autoAck) {
    this.socket = socket;
    this.autoAck = autoAck;
    socket.on("message", (data, isBinary) => {
      const message = isBinary ? parseFrame(data) : JSON.parse(data.toString());
      this.messages.push(message);
      if (isBinary && this.autoAck) this.send({ type: "ack", frame: message.number });
    });
    socket.on("error", (error) => (this.error = error));
    socket.on("close", (code) => (this.closeCode = code));
  }

  get frames() {
    return this.messages.filter(({ type }) => type === "frame");
  }

  send(message) {
    this.socket.send(JSON.stringify(message));
  }

  /** Sends an input, and returns the `seq` that it was given. */
  input(type, fields = {}) {
    this.send({ type, seq: ++this.#seq, ...fields });
    return this.#seq;
  }

  /** The oldest message of this type that matches and that no earlier call returned, waiting for it if need be. */
  async next(type, matches = () => true) {
    const found = await until(`a "${type}" message`, () =>
      this.messages.find((message) => message.type === type && !this.#taken.has(message) && matches(message)),
    );
    this.#taken.add(found);
    return found;
  }

  latest(type) {
    return this.messages.findLast((message) => message.type === type);
  }

  closed() {
    return until("the connection to close", () => this.closeCode);
  }

  close() {
    this.socket.terminate();
  }
}
