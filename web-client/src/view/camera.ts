// The cameras and labels of docs/protocol.md.
import type { Quaternion } from "../stream/messages";

export type Pair = readonly [number, number];
export type Triple = readonly [number, number, number];

export interface Lens {
  focal: number;
  turn: Quaternion;
}

export interface Plane {
  centre: Triple;
  normal: Triple;
  span: Pair;
}

export interface StandIn extends Lens {
  id: string;
  eye: Triple;
  radii?: Triple;
  halo?: number;
  plane?: Plane;
}

export interface Camera extends Lens {
  moment: number;
  cut: number;
  size: Pair;
  warps?: false;
  near?: StandIn;
  map?: { centre: Pair; halfWidth: number; longitude: number };
}

export type Label = readonly [text: string, x: number, y: number, gap: number, size: number, colour: string, flags: number];
export const labelFlags = { besideDisc: 1, backed: 2 };

export interface Note {
  camera: Camera;
  milkyWay: number;
  paper?: boolean;
  labels?: Label[];
  legend?: (readonly [text: string, sample: string, colour: string])[];
  marker?: Triple;
}

/** Whether a frame of the first can be moved to the second. */
export function leadsTo(earlier: Camera, later: Camera): boolean {
  if (earlier.warps === false || later.warps === false) return false;
  return earlier.cut === later.cut && earlier.moment < later.moment && earlier.near?.id === later.near?.id;
}
