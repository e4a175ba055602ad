// Follows one point through a mapping, as warp.glsl does for each pixel. It runs some 10,000 times for a picture, so it
// allocates nothing.
import type { Pair } from "./camera";
import type { Mapping } from "./mapping";
import type { Matrix } from "./matrix";

/** Within a small cell whose corners are all of one kind, other than `limb`, the mapping is as good as linear. */
export enum Kind {
  sky,
  halo,
  plane,
  ball,
  limb,
  map,
  wrappedMap,
}

/** Where a point is in the other picture; and how far from 0 to 1 that picture shows it, or else what stands in. */
export class Trace {
  kind = Kind.sky;
  x = 0.5;
  y = 0.5;
  seen = 0.5;
  heldX = 0.5;
  heldY = 0.5;
}

/** One part of a matrix's product with a vector. */
export const row = (m: Matrix, index: number, x: number, y: number, z: number): number =>
  (m[index] ?? 0) * x + (m[index + 3] ?? 0) * y + (m[index + 6] ?? 0) * z;

const clamp = (value: number): number => (value < 0 ? 0 : value > 1 ? 1 : value);

const lengthPx = (x: number, y: number, size: Pair): number => Math.sqrt((x * size[0]) ** 2 + (y * size[1]) ** 2);

function land(trace: Trace, kind: Kind, x: number, y: number, z: number): void {
  const over = 1 / Math.max(z, 1e-9);
  trace.kind = kind;
  trace.x = x * over;
  trace.y = y * over;
}

function landBy(trace: Trace, kind: Kind, m: Matrix, x: number, y: number, z: number): void {
  land(trace, kind, row(m, 0, x, y, z), row(m, 1, x, y, z), row(m, 2, x, y, z));
}

/** How far a point is outside a cone that is widened by `reach`, in the cone's radius; far, if it is within `hole`. */
function beyond(cone: Matrix, reach: number, hole: number, x: number, y: number, z: number): number {
  const across = row(cone, 0, x, y, z);
  const down = row(cone, 1, x, y, z);
  const ahead = row(cone, 2, x, y, z);
  const radius = Math.sqrt(across * across + down * down);
  return radius < hole * ahead ? 1 : (radius - reach * ahead) / Math.max(Math.abs(ahead), 1e-9);
}

function clearness(m: Mapping, x: number, y: number, z: number): number {
  return Math.min(beyond(m.coneThere, m.halo[1], 0, x, y, z), beyond(m.planeThere, 1, m.hole, x, y, z));
}

function traceSky(m: Mapping, u: number, v: number, size: Pair, trace: Trace): void {
  const x = row(m.sky, 0, u, v, 1);
  const y = row(m.sky, 1, u, v, 1);
  const z = row(m.sky, 2, u, v, 1);
  land(trace, Kind.sky, x, y, z);
  const past = lengthPx(trace.x - trace.heldX, trace.y - trace.heldY, size);
  const slid = Math.min(past, lengthPx(trace.x - u, trace.y - v, size) + past / 4, 200);
  const inside = Math.min(Math.min(trace.x, 1 - trace.x) * size[0], Math.min(trace.y, 1 - trace.y) * size[1]);
  trace.seen = clamp((inside + 3) / (3 + slid / 3)) * clamp(clearness(m, x, y, z) / (0.01 + slid / 500));
  if (trace.seen === 1) return;
  trace.heldX = clamp(trace.heldX);
  trace.heldY = clamp(trace.heldY);
  if (m.halo[1] <= 1 || clearness(m, trace.heldX, trace.heldY, 1) > 0) return;
  trace.heldX = trace.heldX < 0.5 ? 0.95 : 0.05;
  trace.heldY = trace.heldY < 0.5 ? 0.95 : 0.05;
}

export function follow(m: Mapping, u: number, v: number, size: Pair, trace: Trace): Trace {
  landBy(trace, Kind.halo, m.outline, u, v, 1);
  trace.heldX = trace.x;
  trace.heldY = trace.y;
  trace.seen = 1;

  const x = row(m.coneHere, 0, u, v, 1);
  const y = row(m.coneHere, 1, u, v, 1);
  const z = row(m.coneHere, 2, u, v, 1);
  const radius = Math.sqrt(x * x + y * y);
  const towards = row(m.planeHere, 0, u, v, 1);
  if ((towards > 0 || radius >= z) && beyond(m.planeHere, 1, m.hole, u, v, 1) < 0) {
    const aside = row(m.planeHere, 1, u, v, 1);
    const depth = row(m.planeHere, 2, u, v, 1);
    landBy(trace, Kind.plane, m.fromPlane, towards, aside, depth);
    if (m.hole > 0 && towards < 0 && beyond(m.coneThere, 1.02, 0, trace.x, trace.y, 1) < 0)
      landBy(trace, Kind.limb, m.fromPlane, 0, Math.sign(aside) * Math.hypot(towards, aside), depth);
  } else if (radius < z && m.halo[2] > 0) {
    const parallel = Math.sqrt(1 - y * y);
    const east = x / parallel + m.slide[1];
    const turns = Math.round(east / 2);
    landBy(trace, turns % 2 ? Kind.wrappedMap : Kind.map, m.surface, (east - 2 * turns) * parallel * 0.996, y, 1);
  } else if (radius < z) {
    const rise = Math.sqrt((z - radius) * (z + radius));
    const { surface, bulge, facing } = m;
    const kind = radius < 0.96 * z ? Kind.ball : Kind.limb;
    land(trace, kind, row(surface, 0, u, v, 1) + bulge[0] * rise, row(surface, 1, u, v, 1) + bulge[1] * rise, row(surface, 2, u, v, 1) + bulge[2] * rise);
    const square = clamp(((facing[0] * u + facing[1] * v + facing[2]) / rise + m.slide[0] - 0.1) / 0.35);
    trace.seen = square * square * (3 - 2 * square);
  } else if (radius >= m.halo[0] * z) {
    traceSky(m, u, v, size, trace);
  }
  return trace;
}

/** The same for a label's point; nothing when it goes out of sight. A body's name stays `besideDisc`. */
export function carry(m: Mapping, [u, v]: Pair, besideDisc = false): Pair | undefined {
  const trace = follow(m, u, v, [1, 1], new Trace());
  const onBall = beyond(m.coneHere, 1, 0, u, v, 1) < 0;
  if (onBall && besideDisc) return [trace.heldX, trace.heldY];
  if (onBall || trace.kind !== Kind.sky) return trace.seen > 0 ? [trace.x, trace.y] : undefined;
  const isAhead = row(m.sky, 2, u, v, 1) > 0;
  return isAhead && beyond(m.coneThere, 1, 0, trace.x, trace.y, 1) > 0 ? [trace.x, trace.y] : undefined;
}
