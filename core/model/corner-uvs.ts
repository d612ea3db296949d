import type { Model } from './model.ts';

/** The u and v of each corner of a material's triangles, or zeros if the model lacks that set. */
export function cornerUvsOf({ mesh, parts }: Model, material: number, set: number): Float32Array {
  const own = parts.filter((part) => part.material === material);
  const corners = new Float32Array(6 * own.reduce((sum, { triangleCount }) => sum + triangleCount, 0));
  const uvs = mesh.uvSets.at(set);
  if (!uvs) return corners;
  let at = 0;
  for (const { firstTriangle, triangleCount } of own) {
    for (const vertex of mesh.indices.subarray(3 * firstTriangle, 3 * (firstTriangle + triangleCount))) {
      corners[at++] = uvs[2 * vertex];
      corners[at++] = uvs[2 * vertex + 1];
    }
  }
  return corners;
}
