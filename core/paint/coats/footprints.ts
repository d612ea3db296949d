// Which texels of a map belong to which of a material's triangles.

import type { Layout } from '../../images/align.ts';
import type { Size } from '../../images/reduce.ts';
import { wrapped } from '../../images/resample.ts';
import { scanTriangle } from '../../images/scan-triangle.ts';
import { placeOnMap } from '../../model/corner-uvs.ts';
import type { Mesh } from '../../model/model.ts';
import { pointsOn, texelsUnder } from '../surface-points.ts';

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
      const [u1, v1] = [corners[2] - corners[0], corners[3] - corners[1]];
      const [u2, v2] = [corners[4] - corners[0], corners[5] - corners[1]];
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
  const { width, height } = size;
  const [across, down] = layout.wrap;
  const [corners, xs, ys] = [6, 3, 3].map((length) => new Float64Array(length));
  for (const [owner, group] of [...groups.entries()].sort((a, b) => a[1].length - b[1].length)) {
    const fillRow = (row: number, left: number, right: number): void => {
      const start = wrapped(row, height, down) * width;
      for (let column = Math.ceil(left); column <= right; column++)
        owners[start + wrapped(column, width, across)] = owner;
    };
    for (const triangle of group) {
      placeOnMap(mesh, triangle, layout, corners);
      for (let corner = 0; corner < 3; corner++) {
        xs[corner] = corners[2 * corner] * width - 0.5;
        ys[corner] = (1 - corners[2 * corner + 1]) * height - 0.5;
      }
      // A triangle may miss the centre of every texel.
      const middle =
        wrapped(Math.round((ys[0] + ys[1] + ys[2]) / 3), height, down) * width +
        wrapped(Math.round((xs[0] + xs[1] + xs[2]) / 3), width, across);
      if (owners[middle] === NOBODY) owners[middle] = owner;
      scanTriangle(xs, ys, Math.min(ys[0], ys[1], ys[2]), Math.max(ys[0], ys[1], ys[2]), fillRow);
    }
  }
  spread(owners, size);
  return owners;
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
