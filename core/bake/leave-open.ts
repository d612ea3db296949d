import type { Model, Part } from '../model/model.ts';
import { trianglesOf } from '../model/parts.ts';
import { fullOf, type Occlusion } from './kinds.ts';
import { foldIntoTile } from './shells.ts';
import { spanScanner } from './texel-spans.ts';

/** Texels round a chart that filtering reads. */
const RIM = 2;
/** An object that shares more of its texels with baked ones has no place of its own on the map. */
const MOST_SHARED = 0.01;

/** Makes the texels of the `unbaked` parts white, where the margin would give them the shade of a neighbour on the map. */
export function leaveOpen(baked: Model, unbaked: Part[], { size, uvSet, udimTile, openness }: Occlusion): void {
  const { mesh, parts } = baked;
  const uvs = udimTile
    ? mesh.uvSets[uvSet]
    : foldIntoTile({ ...baked, parts: [...parts, ...unbaked] }, mesh.uvSets[uvSet]);
  const [uOrigin, vOrigin] = udimTile ?? [0, 0];
  const scan = spanScanner(mesh.indices, { uvs, uOrigin, vOrigin }, size, 0);
  const coverOf = (some: Part[], rim: number): Uint8Array => {
    const cover = new Uint8Array(size * size);
    const mark = (start: number, end: number): void => {
      const first = start - (start % size);
      const [left, right] = [Math.max(start - rim, first), Math.min(end + rim, first + size)];
      for (let down = -Math.min(rim * size, first); down <= rim * size; down += size)
        cover.fill(1, left + down, right + down);
    };
    for (const triangle of trianglesOf(some)) scan(triangle, mark);
    return cover;
  };

  const white = fullOf(openness);
  const [taken, kept, own, wanted] = [parts, unbaked].flatMap((some) => [coverOf(some, 0), coverOf(some, RIM)]);
  let shared = 0;
  for (let texel = 0; texel < own.length; texel++) shared += own[texel] * (taken[texel] - MOST_SHARED);
  if (shared > 0) return;
  for (let texel = 0; texel < own.length; texel++) {
    if (own[texel] ? !taken[texel] : wanted[texel] && !kept[texel]) openness[texel] = white;
  }
  // A part with no texels has its UVs at a corner, where a map that repeats blends all four.
  for (const texel of [0, size - 1, size * (size - 1), size * size - 1]) if (!taken[texel]) openness[texel] = white;
}
