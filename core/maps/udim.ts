// UDIM numbers the whole squares of UV space: 1001 is 0..1, 1002 is to its right, and 1011 is above it.

import type { Mesh } from '../model/model.ts';

/** The tile that holds the middle of a triangle, or 0 if it is in none. */
export function udimOf({ indices }: Mesh, uvs: Float32Array, triangle: number): number {
  const [a, b, c] = [2 * indices[3 * triangle], 2 * indices[3 * triangle + 1], 2 * indices[3 * triangle + 2]];
  const u = Math.floor((uvs[a] + uvs[b] + uvs[c]) / 3);
  const v = Math.floor((uvs[a + 1] + uvs[b + 1] + uvs[c + 1]) / 3);
  return u >= 0 && u < 10 && v >= 0 && v < 99 ? 1001 + u + 10 * v : 0;
}

/** What Painter, Mari, Maya, Blender, Houdini and Max write in the place of a tile. */
const TOKEN = /<udim>|%\(udim\)d|\$udim|<uvtile>|u<u>_v<v>/gi;
const NUMBER = /(?<=[._-])1\d{3}(?=\.\w+$)/;

export const hasTileToken = (path: string): boolean => path.search(TOKEN) >= 0;

/** The number that ends a name such as `skin.1002.png`. 1024 is more likely a size. */
export function tileInName(path: string): number | undefined {
  const tile = Number(NUMBER.exec(path)?.[0]);
  return tile > 1000 && !/[_-]1024\.\w+$/.test(path) ? tile : undefined;
}

/** The path of one tile, from one with a token or with another tile's number. */
export function pathOfTile(path: string, tile: number): string {
  if (!hasTileToken(path)) return tileInName(path) ? path.replace(NUMBER, String(tile)) : path;
  const [u, v] = [(tile - 1001) % 10, Math.floor((tile - 1001) / 10)];
  return path.replace(TOKEN, (token) => {
    if (/udim/i.test(token)) return String(tile);
    // ZBrush counts from 0, and Mudbox from 1.
    return token === 'u<u>_v<v>' ? `u${u}_v${v}` : `u${u + 1}_v${v + 1}`;
  });
}
