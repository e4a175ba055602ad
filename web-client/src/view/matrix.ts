// gl-matrix in doubles, as expressions. A telescope's field is too narrow for floats.
import { mat3, vec3 } from "gl-matrix";

import type { Triple } from "./camera";

/** Column by column. */
export type Matrix = number[];

export const product = (...factors: Matrix[]): Matrix => factors.reduce((a, b) => mat3.multiply([], a, b) as Matrix);
export const inverse = (matrix: Matrix): Matrix => (mat3.invert([], matrix) ?? diagonal(0, 0, 0)) as Matrix;
export const transposed = (matrix: Matrix): Matrix => mat3.transpose([], matrix) as Matrix;
export const diagonal = (x: number, y: number, z: number): Matrix => [x, 0, 0, 0, y, 0, 0, 0, z];
export const applied = (matrix: Matrix, vector: Triple): Triple => vec3.transformMat3([], vector, matrix) as unknown as Triple;

export const scaled = ([x, y, z]: Triple, factor: number): Triple => [x * factor, y * factor, z * factor];
export const minus = (a: Triple, b: Triple): Triple => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
export const dot = (a: Triple, b: Triple): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** The matrix that takes `v` to `v + shift * dot(along, v)`. */
export function shear(shift: Triple, along: Triple): Matrix {
  return along.flatMap((part, column) => shift.map((each, row) => each * part + Number(row === column)));
}
