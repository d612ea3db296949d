import { mat4, vec3 } from 'gl-matrix';
import { transform } from '../../../geometry/transform-vertices.ts';
import { identity, inverseOf } from '../../../model/frame.ts';
import type { Mesh } from '../../../model/model.ts';

/** Takes vertices from model space into a node's, in place. Every normal and tangent ends at unit length. */
export function moveIntoNode({ positions, normals, tangents, morphs = [] }: Mesh, world: mat4): void {
  const inverse = new Float64Array(inverseOf(world));
  const forOffsets = inverse.slice().fill(0, 12, 15);
  const forNormals = new Float64Array(mat4.transpose(identity(), world)).fill(0, 12, 15);
  transform(positions, positions, 3, inverse);
  for (const morph of morphs) {
    transform(morph.positions, morph.positions, 3, forOffsets);
    morph.vertices.forEach((vertex, entry) => {
      const length = lengthAfter(normals, 3 * vertex, forNormals);
      transformAt(morph.normals, 3 * entry, forNormals, length && 1 / length);
    });
  }
  for (let at = 0; at < normals.length; at += 3) {
    const length = lengthAfter(normals, at, forNormals);
    if (length > 0) transformAt(normals, at, forNormals, 1 / length);
    else normals.set([0, 1, 0], at);
  }
  for (let at = 0; tangents && at < tangents.length; at += 4) {
    const length = lengthAfter(tangents, at, forOffsets);
    if (length > 0) transformAt(tangents, at, forOffsets, 1 / length);
    else tangents.set(squareTo(normals.subarray((3 * at) / 4)), at);
    tangents[at + 3] = tangents[at + 3] < 0 ? -1 : 1;
  }
}

function transformAt(values: Float32Array, at: number, m: Float64Array, factor: number): void {
  const x = values[at];
  const y = values[at + 1];
  const z = values[at + 2];
  values[at] = factor * (m[0] * x + m[4] * y + m[8] * z + m[12]);
  values[at + 1] = factor * (m[1] * x + m[5] * y + m[9] * z + m[13]);
  values[at + 2] = factor * (m[2] * x + m[6] * y + m[10] * z + m[14]);
}

function lengthAfter(values: Float32Array, at: number, m: Float64Array): number {
  let squared = 0;
  for (let axis = 0; axis < 3; axis++) {
    const value = m[axis] * values[at] + m[4 + axis] * values[at + 1] + m[8 + axis] * values[at + 2];
    squared += value * value;
  }
  return Math.sqrt(squared);
}

function squareTo([x, y, z]: Float32Array): vec3 {
  return vec3.normalize([0, 0, 0], Math.abs(y) < 0.9 ? [z, 0, -x] : [y, -x, 0]);
}
