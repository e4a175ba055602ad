// The JSON messages of docs/protocol.md.
import type { Camera } from "../view/camera";

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export type Quaternion = readonly [x: number, y: number, z: number, w: number];
export type CommandValue = boolean | number | string;

export type Input =
  | ({ type: "drag"; dx: number; dy: number; alt?: boolean; mode?: "orbit" | "look" | "pan" } & Partial<Point>)
  | ({ type: "zoom"; factor: number } & Partial<Point>)
  | { type: "key"; key: string; down: boolean }
  | { type: "release" }
  | ({ type: "click"; count: 1 | 2 } & Point)
  | ({ type: "hover" } & Partial<Point>)
  | { type: "command"; id: string; value?: CommandValue }
  | { type: "open"; view: string; fly?: boolean }
  | { type: "pose"; q: Quaternion; calibration?: Quaternion };

export interface Outgoing {
  type: string;
  [field: string]: unknown;
}

export interface CommandRow {
  id: string;
  keys: string[];
  label: string;
  group: string;
  held: boolean;
  client: boolean;
}

export interface LayerRow {
  id: string;
  key: string;
  label: string;
  group: string;
}

export interface SceneTables {
  name: string;
  commands: CommandRow[];
  layers: LayerRow[];
}

/** What every scene's status may have. */
export interface SceneStatus {
  layers?: Record<string, boolean>;
  notice?: string;
  target?: object;
  /** Of the dome that the picture is for. */
  tiltDeg?: number;
}

/** By type. A module with messages of its own adds them by declaration merging. */
export interface Incoming {
  scene: SceneTables;
  status: { status: SceneStatus; unixS: number };
  state: { link: string; role: "leader" | "follower"; description?: string; subject: number };
  camera: Camera;
  links: { fixed: string; now: string; tonight: string };
  hover: { id?: string; name?: string };
  error: { code: string; message: string; fatal?: boolean };
}
