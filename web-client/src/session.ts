import { batch, effect, signal } from "@preact/signals-core";

import { ticket } from "./address";
import { language } from "./language";
import { asSentence } from "./sentence";
import { Connection } from "./stream/connection";
import type { CommandValue, Incoming, Input, Outgoing, SceneStatus, SceneTables, Size } from "./stream/messages";
import type { VideoPath } from "./stream/video";
import { probeWebCodecs } from "./stream/webcodecs";
import { Presenter } from "./view/presenter";

const answerWithinMs = 5000;

/** What the page can listen to: the server's messages, and each input that it sent. */
export type Events = Incoming & { input: Input };

/** How a session differs when it is part of a class. */
export interface Seat {
  room: string;
  hello(): Record<string, unknown>;
  /** Says whether the class has dealt with an error, so that no notice is needed. */
  handles(error: Incoming["error"]): boolean;
}

/** The page's end of a view that lives on the server. Panels read its signals and call its methods. */
export class Session {
  readonly connection: Connection;
  readonly presenter: Presenter;
  readonly scene = signal<SceneTables | undefined>(undefined);
  readonly status = signal<SceneStatus | undefined>(undefined);
  readonly description = signal("");
  readonly hasPicture = signal(false);
  /** False for one who only follows: the server would refuse their input. */
  readonly steering = signal(true);
  readonly seat = signal<Seat | undefined>(undefined);
  readonly textScale = signal(1);
  /** A link fixes the vertical field, so a tall picture cuts off the sides of what a lesson means to show. */
  readonly neverTall = signal(false);
  /** A sentence for the user. It is an object so that the same words can be said twice. */
  readonly notice = signal<{ text: string; forMs: number } | undefined>(undefined);
  /** The commands that the page carries out, by id. */
  readonly clientCommands = new Map<string, () => void>();
  /** Set by the scene's module: whether it has a use for pan drags, and for the pointer's every move. */
  gestures: { pan?: boolean; hover?: boolean } = {};

  private readonly events = new EventTarget();
  private seq = 0;
  private serverAheadS = 0;

  /** `link` is kept at the last settled view, and a new connection opens it. `defaults` go with the first. */
  constructor(
    readonly canvas: HTMLCanvasElement,
    labels: HTMLElement,
    public link: string,
    private defaults?: Record<string, string>,
  ) {
    const presenter = (this.presenter = new Presenter(canvas, labels));
    this.connection = new Connection(
      (...frame) => {
        presenter.paint(...frame);
        this.hasPicture.value = true;
      },
      (message) => this.emit(message.type, message),
    );
    this.on("camera", (camera) => presenter.aim(camera));
    effect(() => void presenter.stage.classList.toggle("never-tall", this.neverTall.value));
    effect(() => {
      labels.lang = language.value;
      presenter.textScale = this.textScale.value;
      presenter.redraw();
    });
    this.keepState();
    this.watchViewport();
  }

  /** Connects alone, or to a seat in a class. */
  connect(seat?: Seat): void {
    this.seat.value = seat;
    this.connection.start({
      url: this.url("ws").replace(/^http/, "ws"),
      probeVideo: () => this.probeVideo(),
      hello: (codecs) => {
        this.presenter.forgetCameras();
        return {
          type: "hello",
          protocol: 1,
          ...this.viewport(),
          codecs,
          features: ["camera", "labels"],
          view: this.link || undefined,
          defaults: this.defaults,
          ...seat?.hello(),
        };
      },
    });
  }

  /** A route beside the page. In a class it names the room, by which a proxy finds the room's node. */
  url(route: string, query: Record<string, string> = {}): string {
    const url = new URL(route, location.href);
    const room = this.seat.peek()?.room;
    const lang = /^(api\/(search|facts)|snapshot|clip)/.test(route) && !language.value.startsWith("en") && language.value;
    url.search = new URLSearchParams({ ...query, ...(lang && { lang }), ...(room && { room }), ...(ticket && { ticket }) }).toString();
    return url.href;
  }

  /** Returns what stops the listening. */
  on<Type extends keyof Events>(type: Type, listener: (message: Events[Type]) => void): () => void {
    const unwrap = (event: Event): void => listener((event as CustomEvent<Events[Type]>).detail);
    this.events.addEventListener(type, unwrap);
    return () => this.events.removeEventListener(type, unwrap);
  }

  /** The next message of a type. It never settles if the connection drops first. */
  next<Type extends keyof Events>(type: Type): Promise<Events[Type]> {
    return new Promise((resolve) => {
      const stop = this.on(type, (message) => {
        stop();
        resolve(message);
      });
    });
  }

  send(message: Outgoing): void {
    this.connection.send(message);
  }

  input(input: Input): void {
    const lengths = Object.entries(input).filter(([name]) => /^d?[xy]$/.test(name)) as [string, number][];
    const inPicture = Object.fromEntries(lengths.map(([name, px]) => [name, px / this.presenter.scale]));
    if (this.steering.peek() && this.connection.send({ ...input, ...inPicture, seq: ++this.seq })) this.emit("input", input);
  }

  command(id: string, value?: CommandValue): void {
    const row = this.scene.peek()?.commands.find((each) => each.id === id);
    if (row?.client) this.clientCommands.get(id)?.();
    else this.input({ type: "command", id, value });
  }

  open(view: string, fly = false): void {
    if (this.connection.phase.peek() === "live") this.input({ type: "open", view, fly });
    else this.link = view;
  }

  /** The links of this very moment; without a connection, the last settled one. */
  links(): Promise<Incoming["links"]> {
    const asked = this.connection.send({ type: "share" });
    return new Promise((resolve) => {
      void this.next("links").then(resolve);
      setTimeout(() => resolve({ fixed: this.link, now: this.link, tonight: this.link }), asked ? answerWithinMs : 0);
    });
  }

  say(text: string, forMs = 12_000): void {
    this.notice.value = { text: asSentence(text), forMs };
  }

  /** The server's present time, whatever this device's clock says. */
  serverUnixS(): number {
    return Date.now() / 1000 + this.serverAheadS;
  }

  private async probeVideo(): Promise<VideoPath | undefined> {
    return (await probeWebCodecs()) ?? (await import("./stream/mse").catch(() => undefined))?.probeMse(this.canvas);
  }

  private emit(type: string, detail: unknown): void {
    this.events.dispatchEvent(new CustomEvent(type, { detail }));
  }

  private keepState(): void {
    this.on("scene", (scene) =>
      batch(() => {
        if (scene.name !== this.scene.value?.name) this.status.value = undefined;
        this.scene.value = scene;
      }),
    );
    this.on("status", ({ status, unixS }) => {
      this.serverAheadS = unixS - Date.now() / 1000;
      if (status.notice && status.notice !== this.status.value?.notice) this.say(status.notice);
      this.status.value = status;
    });
    this.on("state", ({ link, role, description = "" }) => {
      this.link = link;
      this.defaults = undefined;
      this.steering.value = role === "leader";
      this.presenter.follows = role !== "leader";
      this.description.value = description;
      if (description) this.canvas.setAttribute("aria-label", description);
    });
    this.on("error", (error) => {
      if (this.seat.value?.handles(error)) return;
      this.say(error.code === "bad_link" ? `There is a mistake in the link: ${error.message}` : error.message);
    });
  }

  private viewport(): Size & { dpr: number; textScale: number; lang: string; warpPixels?: number } {
    const width = Math.max(1, innerWidth);
    const height = Math.max(1, this.neverTall.value ? Math.min(width, innerHeight) : innerHeight);
    const warpPixels = this.presenter.warpPixels.value;
    return { width, height, dpr: devicePixelRatio, textScale: this.textScale.value, lang: language.value, warpPixels };
  }

  private watchViewport(): void {
    const resize = (): void => this.send({ type: "resize", ...this.viewport() });
    // A move to another monitor changes the ratio without a resize event.
    const watchRatio = (): void => {
      matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", watchRatio, { once: true });
      resize();
    };
    addEventListener("resize", resize);
    watchRatio();
    effect(resize);
  }
}
