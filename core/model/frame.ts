import { mat4 } from 'gl-matrix';
import { IDENTITY_FRAME, type Model, type Vec3 } from './model.ts';

/** A frame as a matrix, in double precision: gl-matrix keeps the type of array that it is given. */
export function matrixOf(frame: readonly number[]): mat4 {
  const [xx, xy, xz, yx, yy, yz, zx, zy, zz, x, y, z] = frame;
  return [xx, xy, xz, 0, yx, yy, yz, 0, zx, zy, zz, 0, x, y, z, 1];
}

export function frameOf(matrix: ArrayLike<number>): number[] {
  return Array.from(matrix).filter((_, at) => at % 4 !== 3);
}

/** Where the file's own 0, 0, 0 lies in model space: the frame above the nodes that have no parent. */
export function rootFrameOf({ origin = [0, 0, 0] }: Pick<Model, 'origin'>): number[] {
  return [...IDENTITY_FRAME.slice(0, 9), ...origin.map((value) => 0 - value)];
}

/** The nodes and joints of a model whose vertices have all gone by `offset`. */
export function framesMovedBy(
  offset: Vec3,
  { nodes, joints }: Pick<Model, 'nodes' | 'joints'>,
): Pick<Model, 'nodes' | 'joints'> {
  const back = matrixOf(rootFrameOf({ origin: offset }));
  return {
    nodes: nodes.map((node) => ({
      ...node,
      frame: node.frame.map((value, at) => (at < 9 ? value : value + offset[at - 9])),
    })),
    joints: joints?.map(({ node, inverseBind }) => ({
      node,
      inverseBind: frameOf(product(matrixOf(inverseBind), back)),
    })),
  };
}

export const identity = (): mat4 => matrixOf(IDENTITY_FRAME);

/** A new matrix. */
export function product(...matrices: mat4[]): mat4 {
  return matrices.reduce((all, next) => mat4.multiply(all, all, next), identity());
}

/** The identity for a singular matrix. */
export function inverseOf(matrix: mat4): mat4 {
  return mat4.invert(identity(), matrix) ?? identity();
}

/** Undefined for a matrix that is singular, or so nearly that floats cannot hold its inverse. */
export function storableInverseOf(matrix: mat4): mat4 | undefined {
  const inverse = mat4.invert(identity(), matrix);
  return inverse && Array.from(inverse).every((value) => Number.isFinite(Math.fround(value))) ? inverse : undefined;
}
