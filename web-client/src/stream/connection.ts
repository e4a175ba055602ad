import { signal } from "@preact/signals-core";

import { Display, type Paint } from "./display";
import { parseFrame } from "./frame";
import type { Outgoing } from "./messages";
import type { VideoPath } from "./video";

export type Phase = "connecting" | "live" | "reconnecting" | "full" | "waiting" | "stopped";

export interface Route {
  url: string;
  /** Asked again at every connect: what a browser can decode may change. */
  probeVideo(): Promise<VideoPath | undefined>;
  hello(codecs: string[]): Outgoing;
}

const openTimeoutMs = 6000;
/** A still view sends nothing, and neither does a link that died while the device slept or changed network. */
const pingAfterMs = 10_000;
const pongWithinMs = 8000;
const fullRetryMs = 8000;
const fullCodes = ["server_full", "room_full", "too_many_guesses"];

/** Soon at first, spread so that a class does not return at one instant, and never over 3 s. */
export function retryDelayMs(failures: number, random = Math.random()): number {
  return Math.min(3000, 400 * 2 ** failures) * (0.5 + random / 2);
}

/** A WebSocket that comes back by itself. */
export class Connection {
  readonly phase = signal<Phase>("stopped");
  /** Why the phase is "full", in the server's words. */
  refusal = "";
  /** True once it has stopped because the server lets nobody without its access key connect alone. */
  readonly keyNeeded = signal(false);
  private route?: Route;
  private socket?: WebSocket;
  private display?: Display;
  private follows = false;
  private failures = 0;
  private pings = 0;
  private readonly unconfirmed = new Map<number, (confirmed: boolean) => void>();
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly paint: Paint,
    private readonly receive: (message: { type: string }) => void,
  ) {
    addEventListener("online", () => this.hurry());
    document.addEventListener("visibilitychange", () => {
      this.send({ type: "visibility", visible: !document.hidden });
      if (document.hidden) this.display?.stopVideo();
      else this.hurry();
    });
  }

  start(route: Route): void {
    this.route = route;
    this.failures = 0;
    this.keyNeeded.value = false;
    this.phase.value = "connecting";
    this.dial(route);
  }

  stop(): void {
    this.route = undefined;
    this.hangUp();
    this.phase.value = "stopped";
  }

  /** Says whether it went. Nothing is queued: old input would surprise the user after a gap. */
  send(message: Outgoing): boolean {
    if (!this.display || this.socket?.readyState !== WebSocket.OPEN) return false;
    this.socket.send(JSON.stringify(message));
    return true;
  }

  /** True once the server has acted on all that was sent so far; false if the connection ends first. */
  confirmed(): Promise<boolean> {
    return new Promise((resolve) => {
      this.ping();
      this.unconfirmed.set(this.pings, resolve);
    });
  }

  private dial(route: Route): void {
    this.hangUp();
    const video = route.probeVideo();
    const socket = (this.socket = new WebSocket(route.url));
    this.after(openTimeoutMs, () => this.retry());
    socket.binaryType = "arraybuffer";
    socket.onclose = () => {
      if (!this.display) void this.askWhy(route);
      this.retry();
    };
    socket.onmessage = ({ data }: MessageEvent<string | ArrayBuffer>) => {
      this.heard();
      if (typeof data === "string") this.receiveText(data);
      else this.display?.receive(parseFrame(data));
    };
    socket.onopen = async () => {
      this.heard();
      const path = await video;
      if (this.socket !== socket) return;
      this.display = new Display(path, this.paint, (message) => this.send(message), () => this.follows);
      this.send(route.hello(this.display.codecs));
      if (document.hidden) this.send({ type: "visibility", visible: false });
    };
  }

  /** A page is not told why a WebSocket was refused, but a plain request for the same address is. */
  private async askWhy(route: Route): Promise<void> {
    const answer = fetch(route.url.replace(/^ws/, "http")).then((response) => response.json());
    const { code } = (await answer.catch(() => ({}))) as { code?: string };
    if (code !== "access_key_needed" || this.route !== route) return;
    this.keyNeeded.value = true;
    this.stop();
  }

  private confirmUpTo(id: number, confirmed: boolean): void {
    for (const [asked, resolve] of this.unconfirmed) {
      if (asked > id) return;
      this.unconfirmed.delete(asked);
      resolve(confirmed);
    }
  }

  private receiveText(text: string): void {
    const message = JSON.parse(text) as { type: string; id?: number; code?: string; message?: string; fatal?: boolean; role?: string };
    if (message.type === "state") this.follows = message.role === "follower";
    if (message.type === "pong") this.confirmUpTo(message.id ?? 0, true);
    if (message.type === "error" && fullCodes.includes(message.code ?? "")) {
      this.refusal = message.message ?? "";
      this.phase.value = "full";
      return;
    }
    if (message.type === "error" && message.fatal) this.stop();
    if (message.type === "reconnect") this.retry();
    if (message.type === "waiting") this.phase.value = "waiting";
    if (message.type === "scene") {
      this.failures = 0;
      this.phase.value = "live";
    }
    this.receive(message);
  }

  private retry(): void {
    this.hangUp();
    if (this.phase.value === "live") this.phase.value = "reconnecting";
    const delayMs = (this.phase.value === "full" ? fullRetryMs * Math.random() : 0) + retryDelayMs(this.failures++);
    this.after(delayMs, () => this.hurry());
  }

  private hurry(): void {
    if (this.socket) this.ping();
    else if (this.route) this.dial(this.route);
  }

  private heard(): void {
    this.after(pingAfterMs, () => this.ping());
  }

  private ping(): void {
    this.send({ type: "ping", id: ++this.pings });
    this.after(pongWithinMs, () => this.retry());
  }

  /** There is one thing to wait for at a time. */
  private after(delayMs: number, act: () => void): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(act, delayMs);
  }

  private hangUp(): void {
    clearTimeout(this.timer);
    this.confirmUpTo(Infinity, false);
    this.display?.close();
    if (this.socket) Object.assign(this.socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.socket = this.display = undefined;
  }
}
