import { Matrix3, Vector3 } from 'three';

/** For +X, -X, +Y, -Y, +Z and -Z as OpenGL lays them out: the way right, the way down, and the way out. */
export const CUBE_FACES: Matrix3[] = [
  [0, 0, -1, 0, -1, 0, 1, 0, 0],
  [0, 0, 1, 0, -1, 0, -1, 0, 0],
  [1, 0, 0, 0, 0, 1, 0, 1, 0],
  [1, 0, 0, 0, 0, -1, 0, -1, 0],
  [1, 0, 0, 0, -1, 0, 0, 0, 1],
  [-1, 0, 0, 0, -1, 0, 0, 0, -1],
].map((columns) => new Matrix3().fromArray(columns));

/** The direction through the middle of a pixel. */
export function directionOf(face: Matrix3, x: number, y: number, size: number): Vector3 {
  return new Vector3(2 * x + 1 - size, 2 * y + 1 - size, size).applyMatrix3(face).normalize();
}

/** Where a direction meets a face's plane, in pixels, unless it points away from the face. */
export function pixelOf(face: Matrix3, direction: Vector3, size: number): [x: number, y: number] | undefined {
  const { x, y, z } = direction.clone().applyMatrix3(face.clone().transpose());
  return z > 0 ? [((x / z + 1) * size - 1) / 2, ((y / z + 1) * size - 1) / 2] : undefined;
}
