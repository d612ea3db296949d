import { mat4, vec3 } from 'gl-matrix';
import { poseOfMatrix } from '../../asset/place-nodes.ts';
import type { Pose } from '../../model/clip.ts';
import { identity, inverseOf, product } from '../../model/frame.ts';

export const axesOf = (matrix: mat4): vec3[] =>
  [0, 4, 8].map((at): vec3 => [matrix[at], matrix[at + 1], matrix[at + 2]]);

/** Jacobi's rotations turn the axes among themselves until they are square to one another, and a second pose undoes them. */
export function exactPoses(matrix: mat4): Pose[] {
  let [squared, turn] = [matrix, identity()];
  let isSheared = false;
  for (let step = 0; step < 30; step++) {
    const axes = axesOf(squared);
    const [a, b] = [axes[(step + 1) % 3], axes[(step + 2) % 3]];
    if (Math.abs(vec3.dot(a, b)) <= 1e-6 * vec3.length(a) * vec3.length(b)) continue;
    const angle = Math.atan((2 * vec3.dot(a, b)) / (vec3.dot(a, a) - vec3.dot(b, b))) / 2;
    const rotation = mat4.fromRotation(identity(), angle, axesOf(identity())[step % 3]);
    [squared, turn, isSheared] = [product(squared, rotation), product(turn, rotation), true];
  }
  return (isSheared ? [squared, inverseOf(turn)] : [squared]).map(poseOfMatrix);
}
