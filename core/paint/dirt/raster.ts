// Which triangle each texel of a sheet shows.

import { saturate } from '../../arithmetic.ts';
import { foldIntoTile } from '../../bake/shells.ts';
import { spanScanner } from '../../bake/texel-spans.ts';
import { between, IDENTITY } from '../../images/align.ts';
import type { UvTransform } from '../../model/material.ts';
import type { Mesh, Model, Part } from '../../model/model.ts';
import { indicesOf, trianglesOf } from '../../model/parts.ts';

export interface Raster {
  size: number;
  /** The sheet's UVs, moved into the tile from 0 to 1. */
  uvs: Float32Array;
  /** Three numbers for each run of texels in a row: its triangle, its first texel and its end. No two runs overlap. */
  runs: Uint32Array;
  /** The same for single texels that a triangle too thin for their centres passes through. */
  slivers: Uint32Array;
  /** For each texel, the nearest one that shows a triangle. */
  nearest: Uint32Array;
}

/** A little over a half, to allow for rounding. */
const HALF_TILE = 0.5001;
/** What has taken a texel. */
const [RUN, SLIVER] = [1, 2];

/** Where triangles are stacked, the earlier part has the texel. */
export function rasterOf(model: Model, parts: Part[], uvSet: number, size: number): Raster {
  const { indices, uvSets } = model.mesh;
  const isInside = (vertex: number): boolean =>
    Math.abs(uvSets[uvSet][2 * vertex] - 0.5) <= HALF_TILE &&
    Math.abs(uvSets[uvSet][2 * vertex + 1] - 0.5) <= HALF_TILE;
  const isInTile = parts.every((part) => indicesOf(indices, part).every(isInside));
  const uvs = isInTile ? uvSets[uvSet] : foldIntoTile({ ...model, parts }, uvSets[uvSet]);
  const scan = spanScanner(indices, { uvs, uOrigin: 0, vOrigin: 0 }, size, 1e-6);
  const isTaken = new Uint8Array(size * size);
  const [runs, slivers]: number[][] = [[], []];
  const triangles = trianglesOf(parts);
  for (const triangle of triangles) {
    scan(triangle, (start, end) => {
      for (let texel = start; texel < end; texel++) {
        if (isTaken[texel]) continue;
        const first = texel;
        while (texel < end && !isTaken[texel]) isTaken[texel++] = RUN;
        runs.push(triangle, first, texel);
      }
    });
  }

  // A texel beside a run is left to copy it.
  const isServed = (texel: number): boolean =>
    isTaken[texel] > 0 || [-1, 1, -size, size].some((step) => isTaken[texel + step] === RUN);
  const texelAt = (share: number): number => Math.min(Math.max(Math.floor(size * share), 0), size - 1);
  for (const triangle of triangles) {
    const [du, eu, u, dv, ev, v] = cornersOf(uvs, indices, triangle);
    if (du * ev === eu * dv) continue;
    const steps = Math.min(Math.ceil(size * Math.max(...[du, eu, dv, ev].map(Math.abs))), size);
    for (let step = 0; step <= steps; step++) {
      const along = step / steps;
      for (const texel of [
        texelAt(1 - v - along * dv) * size + texelAt(u + along * du),
        texelAt(1 - v - along * ev) * size + texelAt(u + along * eu),
      ]) {
        if (isServed(texel)) continue;
        isTaken[texel] = SLIVER;
        slivers.push(triangle, texel, texel + 1);
      }
    }
  }
  return {
    size,
    uvs,
    runs: Uint32Array.from(runs),
    slivers: Uint32Array.from(slivers),
    nearest: nearestOf(isTaken, size),
  };
}

/** Takes the weights of a triangle's second and third corners to its UVs. */
export function cornersOf(uvs: Float32Array, indices: Uint32Array, triangle: number): UvTransform {
  const [a, b, c] = [2 * indices[3 * triangle], 2 * indices[3 * triangle + 1], 2 * indices[3 * triangle + 2]];
  return [uvs[b] - uvs[a], uvs[c] - uvs[a], uvs[a], uvs[b + 1] - uvs[a + 1], uvs[c + 1] - uvs[a + 1], uvs[a + 1]];
}

/** A chamfer transform: one sweep down and one back up. */
function nearestOf(isTaken: Uint8Array, size: number): Uint32Array {
  const nearest = new Uint32Array(isTaken.length);
  const distances = new Uint16Array(isTaken.length);
  for (let texel = 0; texel < nearest.length; texel++) {
    nearest[texel] = texel;
    distances[texel] = isTaken[texel] ? 0 : 0xffff;
  }
  const offer = (texel: number, other: number, length: number): void => {
    if (distances[other] + length >= distances[texel]) return;
    distances[texel] = distances[other] + length;
    nearest[texel] = nearest[other];
  };
  for (const way of [1, -1]) {
    for (let row = 0, texel = way > 0 ? 0 : nearest.length - 1; row < size; row++) {
      for (let column = 0; column < size; column++, texel += way) {
        if (distances[texel] === 0) continue;
        if (column > 0) offer(texel, texel - way, 2);
        if (row === 0) continue;
        offer(texel, texel - way * size, 2);
        if (column > 0) offer(texel, texel - way * (size + 1), 3);
        if (column < size - 1) offer(texel, texel - way * (size - 1), 3);
      }
    }
  }
  return nearest;
}

/** Every texel outside the charts copies the nearest inside, so that no mipmap mixes in a background. */
export function fillGutters(texels: Uint8Array | Uint32Array, { nearest }: Raster): void {
  for (let texel = 0; texel < nearest.length; texel++) texels[texel] = texels[nearest[texel]];
}

/** Whether triangles reach two opposite edges of the map with values there that are over `most` apart. */
export function jumpsAtEdges(texels: Uint8Array, { size, nearest }: Raster, most: number): boolean {
  const jumps = (a: number, b: number): boolean =>
    nearest[a] === a && nearest[b] === b && Math.abs(texels[a] - texels[b]) > most;
  for (let at = 0; at < size; at++)
    if (jumps(at, size * (size - 1) + at) || jumps(at * size, at * size + size - 1)) return true;
  return false;
}

export function visitRuns(runs: Uint32Array, visit: (triangle: number, start: number, end: number) => void): void {
  for (let at = 0; at < runs.length; at += 3) visit(runs[at], runs[at + 1], runs[at + 2]);
}

/** A byte for each texel: 1 where these parts are the nearest. */
export function texelsOf(raster: Raster, parts: Part[]): Uint8Array {
  const triangles = new Set(trianglesOf(parts));
  const texels = new Uint8Array(raster.nearest.length);
  for (const runs of [raster.runs, raster.slivers])
    visitRuns(runs, (triangle, start, end) => texels.fill(Number(triangles.has(triangle)), start, end));
  fillGutters(texels, raster);
  return texels;
}

/** Visits each texel that shows a triangle, with its place in model space. */
export function visitPoints(
  { positions, indices }: Mesh,
  { size, uvs, runs, slivers }: Raster,
  visit: (texel: number, x: number, y: number, z: number) => void,
): void {
  let [last, weights] = [-1, IDENTITY];
  const visitRun = (triangle: number, start: number, end: number): void => {
    if (triangle !== last) weights = between(cornersOf(uvs, indices, (last = triangle)), IDENTITY);
    const [a, b, c, d, e, f] = weights;
    const [p, q, r] = [3 * indices[3 * triangle], 3 * indices[3 * triangle + 1], 3 * indices[3 * triangle + 2]];
    const row = Math.floor(start / size);
    const v = 1 - (row + 0.5) / size;
    for (let texel = start; texel < end; texel++) {
      const u = (texel - row * size + 0.5) / size;
      const second = saturate(a * u + b * v + c);
      const third = Math.min(Math.max(d * u + e * v + f, 0), 1 - second);
      const first = 1 - second - third;
      visit(
        texel,
        positions[p] * first + positions[q] * second + positions[r] * third,
        positions[p + 1] * first + positions[q + 1] * second + positions[r + 1] * third,
        positions[p + 2] * first + positions[q + 2] * second + positions[r + 2] * third,
      );
    }
  };
  visitRuns(runs, visitRun);
  visitRuns(slivers, visitRun);
}
