import { mat4 } from 'gl-matrix';
import { IDENTITY_FRAME } from './model.ts';

/** A frame as a matrix, in double precision: gl-matrix keeps the type of array that it is given. */
export function matrixOf(frame: readonly number[]): mat4 {
  return [0, 3, 6, 9].flatMap((at) => [frame[at], frame[at + 1], frame[at + 2], at === 9 ? 1 : 0]) as mat4;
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
