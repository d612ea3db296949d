import type { Model } from '../model/model.ts';
import type { UvLayout } from './uv-layout.ts';

/** For each row of tiles, the triangles that may touch it, in the model's order. */
export interface Bands {
  /** Where each band's entries start, and where the last one's end. */
  starts: Uint32Array;
  /** Two numbers an entry: the triangle, then its first and last column of tiles in the low and high 16 bits. */
  entries: Uint32Array;
}

export function sortIntoBands({ mesh, parts }: Model, layout: UvLayout, size: number, tileSide: number): Bands {
  const { indices } = mesh;
  const { uvs, uOrigin, vOrigin } = layout;
  const tilesAcross = Math.ceil(size / tileSide);
  const tileAt = (share: number): number => Math.max(0, Math.min(tilesAcross - 1, (share * size) / tileSide)) | 0;

  const vertexCount = uvs.length / 2;
  const columns = new Uint16Array(vertexCount);
  const bands = new Uint16Array(vertexCount);
  for (let vertex = 0; vertex < vertexCount; vertex++) {
    columns[vertex] = tileAt(uvs[2 * vertex] - uOrigin);
    bands[vertex] = tileAt(1 - (uvs[2 * vertex + 1] - vOrigin));
  }
  const lowest = (tiles: Uint16Array, at: number): number =>
    Math.min(tiles[indices[at]], tiles[indices[at + 1]], tiles[indices[at + 2]]);
  const highest = (tiles: Uint16Array, at: number): number =>
    Math.max(tiles[indices[at]], tiles[indices[at + 1]], tiles[indices[at + 2]]);

  const starts = new Uint32Array(tilesAcross + 1);
  for (const { firstTriangle, triangleCount } of parts) {
    for (let at = 3 * firstTriangle; at < 3 * (firstTriangle + triangleCount); at += 3) {
      for (let band = lowest(bands, at), last = highest(bands, at); band <= last; band++) starts[band + 1]++;
    }
  }
  for (let band = 0; band < tilesAcross; band++) starts[band + 1] += starts[band];

  const entries = new Uint32Array(2 * starts[tilesAcross]);
  const next = starts.slice();
  for (const { firstTriangle, triangleCount } of parts) {
    for (let at = 3 * firstTriangle; at < 3 * (firstTriangle + triangleCount); at += 3) {
      const span = lowest(columns, at) | (highest(columns, at) << 16);
      for (let band = lowest(bands, at), last = highest(bands, at); band <= last; band++) {
        const entry = 2 * next[band]++;
        entries[entry] = at / 3;
        entries[entry + 1] = span;
      }
    }
  }
  return { starts, entries };
}
