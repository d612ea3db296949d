import type { Model } from './model.ts';
import { joinIndices } from './parts.ts';

/** The u and v of each corner of a material's triangles, or zeros if the model lacks that set. */
export function cornerUvsOf({ mesh, parts }: Model, material: number, set: number): Float32Array {
  const vertices = joinIndices(
    mesh.indices,
    parts.filter((part) => part.material === material),
  );
  const corners = new Float32Array(2 * vertices.length);
  const uvs = mesh.uvSets.at(set);
  for (let at = 0; uvs && at < corners.length; at++) corners[at] = uvs[2 * vertices[at >> 1] + (at & 1)];
  return corners;
}
