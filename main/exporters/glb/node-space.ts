import { mat4, vec3 } from 'gl-matrix';
import { inverseOf, product } from '../../../core/model/frame.ts';
import type { Mesh } from '../../../core/model/model.ts';

/** Takes vertices from model space into a node's, in place. Every normal and tangent ends at unit length. */
export function moveIntoNode({ positions, normals, tangents, morphs = [] }: Mesh, world: mat4): void {
  const inverse = inverseOf(world);
  const forNormals = mat4.transpose(product(), world);
  for (let at = 0; at < positions.length; at += 3) {
    transform(positions, at, inverse, 1);
    const length = lengthAfter(normals, at, forNormals);
    if (length > 0) transform(normals, at, forNormals, 0, 1 / length);
    else normals.set([0, 1, 0], at);
    for (const morph of morphs) {
      transform(morph.positions, at, inverse, 0);
      transform(morph.normals, at, forNormals, 0, length && 1 / length);
    }
  }
  for (let at = 0; tangents && at < tangents.length; at += 4) {
    const length = lengthAfter(tangents, at, inverse);
    if (length > 0) transform(tangents, at, inverse, 0, 1 / length);
    else tangents.set(squareTo(normals.subarray((3 * at) / 4)), at);
    tangents[at + 3] = tangents[at + 3] < 0 ? -1 : 1;
  }
}

/** `w` is 1 for a point and 0 for a direction. */
function transform(values: Float32Array, at: number, m: mat4, w: number, factor = 1): void {
  const [x, y, z] = [values[at], values[at + 1], values[at + 2]];
  for (let axis = 0; axis < 3; axis++) {
    values[at + axis] = factor * (m[axis] * x + m[4 + axis] * y + m[8 + axis] * z + m[12 + axis] * w);
  }
}

function lengthAfter(values: Float32Array, at: number, m: mat4): number {
  let squared = 0;
  for (let axis = 0; axis < 3; axis++) {
    squared += (m[axis] * values[at] + m[4 + axis] * values[at + 1] + m[8 + axis] * values[at + 2]) ** 2;
  }
  return Math.sqrt(squared);
}

function squareTo([x, y, z]: Float32Array): vec3 {
  return vec3.normalize([0, 0, 0], Math.abs(y) < 0.9 ? [z, 0, -x] : [y, -x, 0]);
}
