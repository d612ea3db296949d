// What the kernels need to know of each triangle's material. `kernels/surfaces.ts` reads these layouts.

import type { Mesh, Vec3 } from '../model/model.ts';
import type { AlphaMask, BakeSubject } from './subject.ts';

/** A cutout lays one mask over one triangle. */
const CUTOUT_WORDS = 12;
const TWO_SIDED = 1;

export interface SurfaceTables {
  /** For each triangle: TWO_SIDED, plus twice the number of its first cutout, counting from 1. */
  surfaces: Uint32Array;
  cutouts: Uint32Array;
  maskTexels: Uint8Array;
}

/** A raw bake has none. */
function masksByMaterial({ model, masks, raw }: BakeSubject): AlphaMask[][] {
  return model.materials.map((_, material) => (raw ? [] : (masks?.[material] ?? [])));
}

export function measureSurfaces(subject: BakeSubject): { cutoutCount: number; maskTexelCount: number } {
  const masks = masksByMaterial(subject);
  const images = new Set(masks.flat().map(({ solid }) => solid));
  return {
    cutoutCount: subject.model.parts.reduce((sum, part) => sum + part.triangleCount * masks[part.material].length, 0),
    maskTexelCount: [...images].reduce((sum, { length }) => sum + length, 0),
  };
}

const dot = (a: Vec3, b: Vec3): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const blend = (a: Vec3, aShare: number, b: Vec3, bShare: number): Vec3 => [
  a[0] * aShare + b[0] * bShare,
  a[1] * aShare + b[1] * bShare,
  a[2] * aShare + b[2] * bShare,
];

/** The gradient and the offset of the linear function that has these values at a triangle's corners. */
function slopeThrough([a, b, c]: Vec3[], [atA, atB, atC]: number[]): number[] {
  const [toB, toC] = [blend(b, 1, a, -1), blend(c, 1, a, -1)];
  const [bb, bc, cc] = [dot(toB, toB), dot(toB, toC), dot(toC, toC)];
  const [riseB, riseC] = [atB - atA, atC - atA].map((rise) => rise / (bb * cc - bc * bc));
  const gradient = blend(toB, riseB * cc - riseC * bc, toC, riseC * bb - riseB * bc);
  return [...gradient, atA - dot(gradient, a)];
}

/** Two slopes, which give the share of the way across and down the mask at a point of the triangle. */
function projectionOf({ positions, indices, uvSets }: Mesh, triangle: number, { uv, transform }: AlphaMask): number[] {
  const vertices = [...indices.subarray(3 * triangle, 3 * triangle + 3)];
  const corners = vertices.map((at): Vec3 => [positions[3 * at], positions[3 * at + 1], positions[3 * at + 2]]);
  const uvs = uvSets.at(uv);
  const places = vertices.map((at) => (uvs ? [uvs[2 * at], uvs[2 * at + 1]] : [0, 0]));
  const across = places.map(([u, v]) => transform[0] * u + transform[1] * v + transform[2]);
  const down = places.map(([u, v]) => 1 - (transform[3] * u + transform[4] * v + transform[5]));
  return [...slopeThrough(corners, across), ...slopeThrough(corners, down)];
}

/** `mesh` is the subject's, as the kernels have it: centred and scaled. */
export function writeSurfaces(subject: BakeSubject, mesh: Mesh, tables: SurfaceTables): void {
  const { surfaces, cutouts, maskTexels } = tables;
  const masks = masksByMaterial(subject);
  const starts = new Map<Uint8Array, number>();
  let texelCount = 0;
  for (const solid of new Set(masks.flat().map((mask) => mask.solid))) {
    starts.set(solid, texelCount);
    maskTexels.set(solid, texelCount);
    texelCount += solid.length;
  }

  const slopes = new Float32Array(cutouts.buffer, cutouts.byteOffset, cutouts.length);
  let cutoutCount = 0;
  for (const { material, firstTriangle, triangleCount } of subject.model.parts) {
    const end = firstTriangle + triangleCount;
    if (subject.model.materials[material].twoSided) surfaces.fill(TWO_SIDED, firstTriangle, end);
    if (masks[material].length === 0) continue;
    for (let triangle = firstTriangle; triangle < end; triangle++) {
      surfaces[triangle] += 2 * (cutoutCount + 1);
      for (const [index, mask] of masks[material].entries()) {
        const at = CUTOUT_WORDS * cutoutCount++;
        const isLast = index === masks[material].length - 1;
        slopes.set(projectionOf(mesh, triangle, mask), at);
        cutouts.set([starts.get(mask.solid) ?? 0, mask.width, mask.height, Number(isLast)], at + 8);
      }
    }
  }
}
