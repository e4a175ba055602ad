// Where each point of one camera's picture lies in another's. Points are (x, y, 1), from 0 to 1 across the picture.
import { mat3, quat, vec3 } from "gl-matrix";

import type { Camera, Lens, Pair, Plane, StandIn, Triple } from "./camera";
import { applied, diagonal, dot, inverse, type Matrix, minus, product, scaled, shear, transposed } from "./matrix";

/** The uniforms of warp.glsl. `here` is the picture whose points are given, and `there` the other. */
export interface Mapping {
  sky: Matrix;
  /** To directions in the sky. */
  rays: Matrix;
  /** To a space in which the outline of the ball or the map is the cone x² + y² = z². */
  coneHere: Matrix;
  coneThere: Matrix;
  /** How far out of each cone the halo reaches, here and there; and 1 for a map. */
  halo: Triple;
  /** For what keeps its place beside the outline. */
  outline: Matrix;
  /** A point of the ball goes to `surface * point + bulge * rise`, where `rise` is the root of z² - x² - y². */
  surface: Matrix;
  bulge: Triple;
  /** `dot(facing, point) / rise + slide[0]` is 1 where both cameras see the ball as squarely, and below 0 where the other cannot. */
  facing: Triple;
  /** That, and how far a map has slid, in half turns. */
  slide: Pair;
  /** To points of the plane, in its outer radius, with x towards the eye. */
  planeHere: Matrix;
  planeThere: Matrix;
  /** From those to the other picture. */
  fromPlane: Matrix;
  /** The inner radius, likewise. */
  hole: number;
}

const nowhere = [0, 0, 0, 0, 0, 0, 1, 1, -1];
/** Coding and filtering smear an edge over a few pixels. */
const smearPx = 4;

function rays({ focal, turn }: Lens, [width, height]: Pair): Matrix {
  const axes = mat3.fromQuat([], quat.normalize([], turn)) as Matrix;
  return product(axes, [width / focal, 0, 0, 0, -height / focal, 0, -width / 2 / focal, height / 2 / focal, -1]);
}

const unit = (vector: Triple): Triple => scaled(vector, 1 / Math.hypot(...vector));
const cross = (a: Triple, b: Triple): Triple => vec3.cross([], a, b) as unknown as Triple;

/** As rows, with z along a unit vector and x leaning towards another. */
function axesAbout(z: Triple, towards: Triple): Matrix {
  const y = unit(cross(z, towards));
  return transposed([...cross(y, z), ...y, ...z]);
}

/** No view lines up with this. */
const askew: Triple = [0.5377, -0.3124, 0.7831];

/** A stand-in's ball, with space scaled to make it the unit sphere. */
function ballOf(near: StandIn, size: Pair, [x, y, z]: Triple) {
  const squeeze = diagonal(1 / x, 1 / y, 1 / z);
  const eye = applied(squeeze, near.eye);
  const distance = Math.hypot(...eye);
  const tangent = Math.sqrt(distance ** 2 - 1);
  const outer = (distance / (near.halo ?? 1)) ** 2 - 1;
  // From within the air, all that is outside the ball is sky.
  const reach = (outer > 0 ? tangent / Math.sqrt(outer) : 1) + (outer > 0 ? (smearPx * tangent) / near.focal : 0);
  return { rays: product(squeeze, rays(near, size)), eye, distance, tangent, reach, down: scaled(eye, -1 / distance) };
}

function throughBall(here: Camera, there: Camera): Partial<Mapping> {
  const radii = here.near?.radii;
  if (!radii || !here.near || !there.near) return {};
  const [a, b] = [ballOf(here.near, here.size, radii), ballOf(there.near, there.size, radii)];
  if (!(a.tangent > 0 && b.tangent > 0)) return {};

  const side = unit(cross(a.down, askew));
  // The least turn from one to the other takes `side` along.
  const sum = minus(a.down, scaled(b.down, -1));
  const carried = minus(side, scaled(sum, dot(side, b.down) / (1 + dot(a.down, b.down))));
  const coneHere = product(diagonal(a.tangent, a.tangent, 1), axesAbout(a.down, side), a.rays);
  const coneThere = product(diagonal(b.tangent, b.tangent, 1), axesAbout(b.down, carried), b.rays);

  // A ray d meets the ball after tangent² / (rise - dot(eye, d)) of its lengths.
  const moved = scaled(minus(a.eye, b.eye), 1 / a.tangent ** 2);
  const inwards = scaled(a.eye, -1);
  const back = inverse(b.rays);
  const overlap = (dot(a.eye, b.eye) - 1) / a.tangent ** 2;
  const nearer = (a.distance - 1) / (b.distance - 1);
  return {
    coneHere,
    coneThere,
    halo: [a.reach, b.reach, 0],
    outline: product(inverse(coneThere), coneHere),
    surface: product(back, shear(moved, inwards), a.rays),
    bulge: applied(back, moved),
    facing: scaled(applied(transposed(a.rays), minus(b.eye, scaled(a.eye, overlap))), nearer),
    slide: [overlap * nearer, 0],
  };
}

function throughMap(here: Camera, there: Camera): Partial<Mapping> {
  if (!here.map || !there.map) return {};
  const cone = ([width, height]: Pair, { centre: [x, y], halfWidth }: NonNullable<Camera["map"]>): Matrix =>
    product(diagonal(1 / halfWidth, 2 / halfWidth, 1), [width, 0, 0, 0, height, 0, -x, -y, 1]);
  const [coneHere, coneThere] = [cone(here.size, here.map), cone(there.size, there.map)];
  return {
    coneHere,
    coneThere,
    halo: [1.04, 1.04, 1],
    outline: product(inverse(coneThere), coneHere),
    surface: inverse(coneThere),
    slide: [1, (here.map.longitude - there.map.longitude) / Math.PI],
  };
}

function throughPlane(here: Camera, there: Camera, plane?: Plane): Partial<Mapping> {
  if (!plane || !here.near || !there.near) return {};
  const towards = ({ eye }: StandIn): Triple => minus(minus(eye, plane.centre), scaled(askew, 1e-6 * Math.hypot(...eye)));
  const nearHere = here.near;
  // Endless planes come with a vast radius, and floats need a modest one.
  const outer = Math.min(plane.span[1], 1000 * Math.hypot(...towards(nearHere)));
  const onPlane = (near: StandIn, size: Pair): Matrix => {
    // Rings are alike all round, so they need not turn, and bring nothing out from behind their planet.
    const axes = axesAbout(unit(plane.normal), towards(plane.span[0] > 0 ? near : nearHere));
    const [x, y, z] = scaled(applied(axes, minus(near.eye, plane.centre)), 1 / outer);
    return product([1, 0, 0, 0, 1, 0, -x / z, -y / z, -1 / z], axes, rays(near, size));
  };
  const [planeHere, planeThere] = [onPlane(here.near, here.size), onPlane(there.near, there.size)];
  return { planeHere, planeThere, fromPlane: inverse(planeThere), hole: plane.span[0] / outer };
}

export function mappingBetween(here: Camera, there: Camera, plane?: Plane): Mapping {
  const sky = product(inverse(rays(there, there.size)), rays(here, here.size));
  const parts = {
    ...{ sky, rays: rays(here, here.size), outline: sky, surface: sky, fromPlane: sky, hole: 0 },
    ...{ coneHere: nowhere, coneThere: nowhere, planeHere: nowhere, planeThere: nowhere },
    ...({ halo: [1, 1, 0], bulge: [0, 0, 0], facing: [0, 0, 0], slide: [1, 0] } as const),
    ...throughBall(here, there),
    ...throughMap(here, there),
    ...throughPlane(here, there, plane),
  };
  // Arrays of one kind keep trace.ts quick.
  const typed = Object.entries(parts).map(([name, part]) => [name, typeof part === "number" ? part : new Float64Array(part)]);
  return Object.fromEntries(typed) as Mapping;
}
