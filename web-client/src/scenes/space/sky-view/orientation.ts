// From the angles of a DeviceOrientation event to how the screen is held.
import type { Quaternion } from "../../../stream/messages";
import { about, axes, bearingOf, product, turned } from "./turns";

export interface Angles {
  alpha: number;
  beta: number;
  gamma: number;
}

/** Lower than this, the device counts as lying flat, and a compass heading is that of its top edge. */
const flatBelowDeg = -45;
/** Higher than this, an iPhone's heading may be that of either end. */
const trustedBelowDeg = 30;

/** The W3C's angles are intrinsic Z-X'-Y''. */
export function enuFromDevice({ alpha, beta, gamma }: Angles): Quaternion {
  return product(about(axes.z, alpha), about(axes.x, beta), about(axes.y, gamma));
}

/** `screenAngleDeg` is 90 when the device's top points to the user's left. */
export function enuFromEye(device: Quaternion, screenAngleDeg: number): Quaternion {
  return product(device, about(axes.z, -screenAngleDeg));
}

/**
 * iOS gives angles from an arbitrary north, and a compass heading beside them. This is the turn about the vertical
 * that makes them agree; while the heading cannot be trusted it stays as it was.
 */
export function northFromHeading(device: Quaternion, headingDeg: number, earlier?: Quaternion): Quaternion {
  const back = bearingOf(turned(device, axes.ahead));
  if (earlier && back.elevationDeg > trustedBelowDeg) return earlier;
  const { azimuthDeg } = back.elevationDeg < flatBelowDeg ? bearingOf(turned(device, axes.y)) : back;
  return about(axes.z, azimuthDeg - headingDeg);
}
