// Rotations as unit quaternions. "ENU" is east-north-up, and the eye looks along its -z with +y up.
import type { Quaternion } from "../../../stream/messages";

export type Vector = readonly [x: number, y: number, z: number];

export interface Bearing {
  /** East of north. */
  azimuthDeg: number;
  elevationDeg: number;
}

const radiansPerDegree = Math.PI / 180;
export const noTurn: Quaternion = [0, 0, 0, 1];
export const axes = { x: [1, 0, 0], y: [0, 1, 0], z: [0, 0, 1], ahead: [0, 0, -1] } as const;

export function about([x, y, z]: Vector, degrees: number): Quaternion {
  const half = (degrees * radiansPerDegree) / 2;
  return [x * Math.sin(half), y * Math.sin(half), z * Math.sin(half), Math.cos(half)];
}

/** The last one is applied first. */
export function product(...turns: Quaternion[]): Quaternion {
  return turns.reduce(([ax, ay, az, aw], [bx, by, bz, bw]) => [
    aw * bx + ax * bw + ay * bz - az * by,
    aw * by - ax * bz + ay * bw + az * bx,
    aw * bz + ax * by - ay * bx + az * bw,
    aw * bw - ax * bx - ay * by - az * bz,
  ]);
}

export function turned(turn: Quaternion, vector: Vector): Vector {
  const [x, y, z] = product(turn, [...vector, 0], [-turn[0], -turn[1], -turn[2], turn[3]]);
  return [x, y, z];
}

export function bearingOf([east, north, up]: Vector): Bearing {
  return {
    azimuthDeg: Math.atan2(east, north) / radiansPerDegree,
    elevationDeg: Math.atan2(up, Math.hypot(east, north)) / radiansPerDegree,
  };
}

const dot = (a: Quaternion, b: Quaternion): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];

export const degreesBetween = (a: Quaternion, b: Quaternion): number =>
  (2 * Math.acos(Math.min(1, Math.abs(dot(a, b))))) / radiansPerDegree;

/** `share` of the way from one to the other, by the short way round. */
export function toward(from: Quaternion, to: Quaternion, share: number): Quaternion {
  const weight = dot(from, to) < 0 ? -share : share;
  const mix = (index: 0 | 1 | 2 | 3): number => from[index] * (1 - share) + to[index] * weight;
  const length = Math.hypot(mix(0), mix(1), mix(2), mix(3));
  return [mix(0) / length, mix(1) / length, mix(2) / length, mix(3) / length];
}

/**
 * The turn in ENU that puts the line of sight on `truth`. A compass errs about the vertical, so that is turned first,
 * which keeps the horizon level; a tilt takes up the rest.
 */
export function calibrationFor(enuFromEye: Quaternion, truth: Bearing): Quaternion {
  const sensed = bearingOf(turned(enuFromEye, axes.ahead));
  const tilt = about(axes.x, truth.elevationDeg - sensed.elevationDeg);
  return product(about(axes.z, -truth.azimuthDeg), tilt, about(axes.z, sensed.azimuthDeg));
}
