import { mat4 } from 'gl-matrix';
import { IDENTITY_FRAME } from './model.ts';

/** A frame as a matrix, in double precision: gl-matrix keeps the type of array that it is given. */
export function matrixOf(frame: readonly number[]): mat4 {
  const [xx, xy, xz, yx, yy, yz, zx, zy, zz, x, y, z] = frame;
  return [xx, xy, xz, 0, yx, yy, yz, 0, zx, zy, zz, 0, x, y, z, 1];
}

export function frameOf(matrix: ArrayLike<number>): number[] {
  return Array.from(matrix).filter((_, at) => at % 4 !== 3);
}

/** A new matrix. With no factors, it is the identity. */
export function product(...matrices: mat4[]): mat4 {
  return matrices.reduce((all, next) => mat4.multiply(all, all, next), matrixOf(IDENTITY_FRAME));
}

/** The identity for a singular matrix. */
export function inverseOf(matrix: mat4): mat4 {
  return mat4.invert(product(), matrix) ?? product();
}
