// A viewer that costs as little as it can, since it shares the cores with the server that it measures.
import { EventEmitter, once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";

import WebSocket from "ws";

import { parseFrame } from "../e2e/harness/viewer.js";

export const views = {
  Moon: "sun/earth/moon@0,0,3.3Mm;t=9233.1234jd",
  Earth: "sun/earth@15,20,12Mm;t=9233.1234jd",
};

export const dragPxPerS = 120;

/** Emits each message under its type, and each frame as "frame". */
export class Client extends EventEmitter {
  /** Without their payloads, and with `at`, the time of arrival in ms. */
  frames = [];
  latest = {};
  seq = 0;

  /** Resolves once the first frame has come. Options other than `room` go into the hello. */
  static async open(server, { room, ...hello } = {}) {
    const client = new Client(new WebSocket(`${server.url.replace("http", "ws")}ws${room ? `?room=${room}` : ""}`));
    await once(client.socket, "open");
    client.send({ type: "hello", protocol: 1, width: 1280, height: 720, dpr: 1, codecs: ["h264", "jpeg"], ...hello });
    await client.next("frame");
    return client;
  }

  constructor(socket) {
    super();
    this.socket = socket;
    socket.on("error", (error) => this.emit("error", error));
    // What went wrong is thrown by the next wait or drag.
    this.on("error", (error) => (this.failure = error));
    socket.on("message", (data, isBinary) => {
      if (isBinary) return this.#take(parseFrame(data));
      const message = JSON.parse(data.toString());
      this.latest[message.type] = message;
      this.emit(message.type, message.type === "error" ? new Error(message.message) : message);
    });
  }

  #take({ payload, note, ...frame }) {
    this.frames.push({ ...frame, bytes: payload.length + note.length, at: performance.now() });
    this.send({ type: "ack", frame: frame.number });
    this.emit("frame", { ...frame, payload });
  }

  send(message) {
    this.socket.send(JSON.stringify(message));
  }

  async next(type) {
    if (this.failure) throw this.failure;
    const [message] = await once(this, type, { signal: AbortSignal.timeout(30_000) });
    return message;
  }

  /** One of `perS` steps a second of a drag that swings 120 px to each side of where it began. */
  dragStep(perS) {
    const direction = Math.floor((this.seq / perS + 1) / 2) % 2 ? -1 : 1;
    this.send({ type: "drag", seq: ++this.seq, dx: (direction * dragPxPerS) / perS, dy: 0 });
  }

  /**
   * Drags at `hertz` inputs a second, and resolves with what the frames of that time were like. The warm-up is part of the
   * same drag, since a pause between the two would have a still drawn.
   */
  async drag(seconds, warmUpS = 0, hertz = 60) {
    const inputs = [];
    const start = performance.now() + 1000 * warmUpS;
    for (let step = 1 - warmUpS * hertz; step <= seconds * hertz; step++) {
      this.dragStep(hertz);
      if (step > 0) inputs.push({ seq: this.seq, at: performance.now() });
      const waitMs = start + (step * 1000) / hertz - performance.now();
      if (waitMs > 0) await sleep(waitMs);
    }
    const end = performance.now();
    const frames = this.frames.filter(({ at, still }) => at > start && at <= end && !still);
    while (this.frames.at(-1).seq < this.seq) await this.next("frame");
    return {
      fps: (1000 * frames.length) / (end - start),
      longestGapMs: Math.max(...[...frames, { at: end }].map(({ at }, index) => at - (frames[index - 1]?.at ?? start))),
      leastWidth: Math.min(...frames.map(({ width }) => width)),
      // Of every input, those that were folded into a later one's frame too.
      delaysMs: inputs.map((input) => this.frames.find(({ seq }) => seq >= input.seq).at - input.at),
    };
  }

  close() {
    this.socket.terminate();
  }
}

/** A class with its teacher and so many pupils. */
export async function openClass(server, hello, size) {
  const { code, token } = await (await fetch(`${server.url}api/rooms`, { method: "POST" })).json();
  const teacher = await Client.open(server, { room: code, token, ...hello });
  const pupils = [];
  while (pupils.length < size) pupils.push(await Client.open(server, { room: code, name: `Pupil ${pupils.length}` }));
  return { teacher, pupils, code };
}
