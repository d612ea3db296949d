import type { Surface } from '../../asset/asset.ts';
import { uvAreaOf } from '../../geometry/measure.ts';

/**
 * Most files store no sign for the bitangent, so it is found from the way that the UVs wind. Undefined where a tangent
 * has no length, as OGRE leaves them on faces without UVs.
 */
export function signedTangents({ tangents, normals, indices, uvSets: [uvs] }: Surface): Float32Array | undefined {
  if (!tangents || !normals || !uvs) return undefined;
  const windings = new Float32Array(tangents.length / 4);
  for (let corner = 0; corner < indices.length; corner += 3) {
    const area = uvAreaOf(uvs, indices, corner / 3);
    for (let at = corner; at < corner + 3; at++) {
      const first = 4 * indices[at];
      if (!(tangents[first] || tangents[first + 1] || tangents[first + 2])) return undefined;
      windings[indices[at]] += area;
    }
  }
  const signed = tangents.slice();
  for (let vertex = 0; vertex < windings.length; vertex++) signed[4 * vertex + 3] ||= windings[vertex] < 0 ? -1 : 1;
  return signed;
}
