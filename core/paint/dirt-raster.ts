// Which triangle each texel of a sheet shows.

import { foldIntoTile, trianglesOf } from '../bake/shells.ts';
import { spanScanner } from '../bake/texel-spans.ts';
import type { UvTransform } from '../model/material.ts';
import type { Model, Part } from '../model/model.ts';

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

/** Where triangles are stacked, the earlier part has the texel. */
export function rasterOf(model: Model, parts: Part[], uvSet: number, size: number): Raster {
  const { indices, uvSets } = model.mesh;
  const isInTile = uvSets[uvSet].every((value) => value >= 0 && value <= 1);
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
        while (texel < end && !isTaken[texel]) isTaken[texel++] = 1;
        runs.push(triangle, first, texel);
      }
    });
  }

  // A texel beside a run is left to copy it.
  const isServed = (texel: number): boolean =>
    isTaken[texel] > 0 || [-1, 1, -size, size].some((step) => isTaken[texel + step] === 1);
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
        isTaken[texel] = 2;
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
