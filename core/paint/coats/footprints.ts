// Which texels of a map belong to which of a material's triangles.

import type { Layout } from '../../images/align.ts';
import type { Image } from '../../images/image.ts';
import { wrapped } from '../../images/resample.ts';
import type { Mesh } from '../../model/model.ts';
import { placeOnMap, pointsOn, texelsUnder } from '../surface-points.ts';

type Size = Omit<Image, 'pixels'>;

/** Whether groups have texels of their own is tried at one size, so that a draft decides as the final mask does. */
const TRIAL_SIDE = 512;
/** Triangles that take less of their map than this use it as a palette, and those that take more tile it. */
const [LEAST_COVER, MOST_COVER] = [0.04, 8];
/** The share of a group's surface that may fall on another's texels, as it does along a seam with no gutter. */
const MOST_ASTRAY = 0.03;
const NOBODY = 0xffff;

/** The area that triangles take on their map, which is 1. Infinite if one of them is many tiles long. */
function coverOf(mesh: Mesh, groups: Uint32Array[], layout: Layout): number {
  const corners = new Float64Array(6);
  let cover = 0;
  for (const group of groups) {
    for (const triangle of group) {
      placeOnMap(mesh, triangle, layout, corners);
      const [u1, v1, u2, v2] = [
        corners[2] - corners[0],
        corners[3] - corners[1],
        corners[4] - corners[0],
        corners[5] - corners[1],
      ];
      if (Math.max(Math.abs(u1), Math.abs(v1), Math.abs(u2), Math.abs(v2)) > MOST_COVER) return Infinity;
      cover += Math.abs(u1 * v2 - u2 * v1) / 2;
    }
  }
  return cover;
}

export const usesAsPalette = (mesh: Mesh, groups: Uint32Array[], layout: Layout): boolean =>
  coverOf(mesh, groups, layout) < LEAST_COVER;

/** Whether each group of triangles lies on texels that no other group uses. */
export function haveOwnTexels(mesh: Mesh, groups: Uint32Array[], layout: Layout, map: Size): boolean {
  const cover = coverOf(mesh, groups, layout);
  if (cover < LEAST_COVER || cover > MOST_COVER || map.width * map.height === 1) return false;
  const size = { width: Math.min(map.width, TRIAL_SIDE), height: Math.min(map.height, TRIAL_SIDE) };
  const owners = ownersOf(mesh, groups, layout, size);
  return groups.every((group, number) => {
    const texels = texelsUnder(pointsOn(mesh, group, layout), size, layout);
    return texels.filter((texel) => owners[texel] !== number).length <= MOST_ASTRAY * texels.length;
  });
}

/**
 * For each texel, the number of the group that lies on it, or else of the nearest, so that mipmaps find no other paint in
 * the gutters. Where groups overlap, the one with the most triangles wins.
 */
export function ownersOf(mesh: Mesh, groups: Uint32Array[], layout: Layout, size: Size): Uint16Array {
  const owners = new Uint16Array(size.width * size.height).fill(NOBODY);
  const corners = new Float64Array(6);
  for (const [number, group] of [...groups.entries()].sort((a, b) => a[1].length - b[1].length)) {
    for (const triangle of group) {
      placeOnMap(mesh, triangle, layout, corners);
      fillTriangle(owners, size, layout, corners, number);
    }
  }
  spread(owners, size);
  return owners;
}

function fillTriangle(
  owners: Uint16Array,
  { width, height }: Size,
  { wrap }: Layout,
  corners: Float64Array,
  owner: number,
): void {
  for (let at = 0; at < 6; at += 2) {
    corners[at] = corners[at] * width - 0.5;
    corners[at + 1] = (1 - corners[at + 1]) * height - 0.5;
  }
  // A triangle may miss the middle of every texel.
  const middle =
    wrapped(Math.round((corners[1] + corners[3] + corners[5]) / 3), height, wrap[1]) * width +
    wrapped(Math.round((corners[0] + corners[2] + corners[4]) / 3), width, wrap[0]);
  if (owners[middle] === NOBODY) owners[middle] = owner;

  const last = Math.max(corners[1], corners[3], corners[5]);
  for (let row = Math.ceil(Math.min(corners[1], corners[3], corners[5])); row <= last; row++) {
    let least = Infinity;
    let most = -Infinity;
    for (let from = 0, to = 4; from < 6; to = from, from += 2) {
      const along = (row - corners[from + 1]) / (corners[to + 1] - corners[from + 1]);
      if (!(along >= 0 && along <= 1)) continue;
      const x = corners[from] + along * (corners[to] - corners[from]);
      least = Math.min(least, x);
      most = Math.max(most, x);
    }
    const start = wrapped(row, height, wrap[1]) * width;
    for (let column = Math.ceil(least); column <= most; column++)
      owners[start + wrapped(column, width, wrap[0])] = owner;
  }
}

/** One sweep down and one up carry each owner outwards, with its distance in steps. */
function spread(owners: Uint16Array, { width }: Size): void {
  const steps = owners.map((owner) => (owner === NOBODY ? NOBODY : 0));
  const take = (at: number, from: number): void => {
    if (steps[from] + 1 >= steps[at]) return;
    steps[at] = steps[from] + 1;
    owners[at] = owners[from];
  };
  for (let at = 0; at < owners.length; at++) {
    if (steps[at] === 0) continue;
    if (at >= width) take(at, at - width);
    if (at % width > 0) take(at, at - 1);
  }
  for (let at = owners.length - 1; at >= 0; at--) {
    if (steps[at] === 0) continue;
    if (at + width < owners.length) take(at, at + width);
    if ((at + 1) % width > 0) take(at, at + 1);
  }
}
