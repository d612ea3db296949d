import type { MapRef } from './material.ts';
import type { Mesh, Model } from './model.ts';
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

/** Fills `corners` with the u and v on the map of each corner of a triangle. */
export function placeOnMap(
  { uvSets, indices }: Mesh,
  triangle: number,
  { uv, transform }: Pick<MapRef, 'uv' | 'transform'>,
  corners: Float64Array,
): void {
  const uvs = uvSets.at(uv);
  for (let corner = 0; corner < 3; corner++) {
    const vertex = indices[3 * triangle + corner];
    const u = uvs?.[2 * vertex] ?? 0;
    const v = uvs?.[2 * vertex + 1] ?? 0;
    corners[2 * corner] = transform[0] * u + transform[1] * v + transform[2];
    corners[2 * corner + 1] = transform[3] * u + transform[4] * v + transform[5];
  }
}
