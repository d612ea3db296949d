import { TRIANGLES, type Gltf } from './gltf.ts';
import { trianglesOf } from './surfaces.ts';
import { materialUsersOf } from './variants.ts';

/** The u and v of each corner of the triangles that have a material in any variant, with v up. They have this set. */
export function cornerUvsIn(gltf: Gltf, material: number, set: number): Float32Array {
  const values: number[] = [];
  for (const primitive of gltf.primitives) {
    const { attributes, mode = TRIANGLES } = primitive;
    const isUser = materialUsersOf(primitive).some((user) => user.material === material);
    if (!isUser || mode < TRIANGLES || !(`TEXCOORD_${set}` in attributes)) continue;
    const uvs = gltf.floatsAt(attributes[`TEXCOORD_${set}`]);
    const corners = gltf.cornersOf(primitive, uvs.length / 2);
    for (const vertex of trianglesOf(corners, mode)) values.push(uvs[2 * vertex], 1 - uvs[2 * vertex + 1]);
  }
  return Float32Array.from(values);
}
