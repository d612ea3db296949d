// What the kernels need to know of each triangle's material. `kernels/materials.ts` reads these layouts.

import { vec3 } from 'gl-matrix';
import { getOrInsert } from '../memoize.ts';
import { placeOnMap } from '../model/corner-uvs.ts';
import type { Mesh, Vec3 } from '../model/model.ts';
import type { Tables } from './kernel.ts';
import { MaskLevels, roomForLevels, type Span } from './mask-levels.ts';
import type { AlphaMask, BakeSubject } from './subject.ts';

const CUTOUT_WORDS = 12;
const TWO_SIDED = 1;
/** A triangle keeps about this many texels across at its coarsest, so little that lies beside it in the mask bleeds in. */
const FEWEST_TEXELS = 16;

interface StoredImage {
  firstTexel: number;
  levels: MaskLevels;
}

type StoredMask = AlphaMask & StoredImage;

/** One mask laid over one triangle. */
interface Cutout {
  mask: StoredMask;
  /** For across and for down the mask: see `slopeThrough`. */
  slopes: number[];
  blur: [texelsPerLength: number, coarsestLevel: number];
}

/** A raw bake has none. */
function masksByMaterial({ model, masks, raw }: BakeSubject): AlphaMask[][] {
  return model.materials.map((_, material) => (raw ? [] : (masks?.[material] ?? [])));
}

/** The most room that the tables can need. */
export function measureMaterials(subject: BakeSubject): { cutoutCount: number; maskTexelCount: number } {
  const masks = masksByMaterial(subject);
  const images = new Map(masks.flat().map((mask) => [mask.solid, roomForLevels(mask)]));
  return {
    cutoutCount: subject.model.parts.reduce((sum, part) => sum + part.triangleCount * masks[part.material].length, 0),
    maskTexelCount: [...images.values()].reduce((sum, room) => sum + room, 0),
  };
}

/** The gradient and the offset of the linear function that has these values at a triangle's corners. */
function slopeThrough([a, b, c]: Vec3[], [atA, atB, atC]: number[]): number[] {
  const [toB, toC] = [b, c].map((corner) => vec3.subtract([], corner, a));
  const [bb, bc, cc] = [vec3.dot(toB, toB), vec3.dot(toB, toC), vec3.dot(toC, toC)];
  const [riseB, riseC] = [atB - atA, atC - atA].map((rise) => rise / (bb * cc - bc * bc));
  const gradient = vec3.scaleAndAdd([], vec3.scale([], toB, riseB * cc - riseC * bc), toC, riseC * bb - riseB * bc);
  return [...gradient, atA - vec3.dot(gradient, a)];
}

const spanOf = (shares: number[]): Span => [Math.min(...shares), Math.max(...shares)];

/** There is none where the mask has no hole in the triangle, which then costs no more than any other. */
function cutoutsOf(mesh: Mesh, triangle: number, masks: StoredMask[]): Cutout[] {
  const { positions, indices } = mesh;
  const vertices = [...indices.subarray(3 * triangle, 3 * triangle + 3)];
  const corners = vertices.map((at): Vec3 => [positions[3 * at], positions[3 * at + 1], positions[3 * at + 2]]);
  const places = new Float64Array(6);
  return masks.flatMap((mask) => {
    placeOnMap(mesh, triangle, mask, places);
    const across = [places[0], places[2], places[4]];
    const down = [1 - places[1], 1 - places[3], 1 - places[5]];
    if (mask.levels.isSolidThroughout(spanOf(across), spanOf(down))) return [];
    const slopes = [slopeThrough(corners, across), slopeThrough(corners, down)];
    const [perAcross, perDown] = slopes.map(([x, y, z]) => Math.hypot(x, y, z));
    const density = Math.sqrt(perAcross * mask.width * perDown * mask.height);
    return [
      {
        mask,
        slopes: slopes.flat(),
        blur: [density, mask.levels.levelFor(spanOf(across), spanOf(down), FEWEST_TEXELS)],
      },
    ];
  });
}

/** Masks that share an image share its levels. */
function storeMasks(masks: AlphaMask[][], maskTexels: Uint8Array): StoredMask[][] {
  const images = new Map<Uint8Array, StoredImage>();
  let end = 0;
  const store = (mask: AlphaMask): StoredImage => {
    const firstTexel = end;
    end += roomForLevels(mask);
    return { firstTexel, levels: new MaskLevels(mask, maskTexels.subarray(firstTexel, end)) };
  };
  return masks.map((own) => own.map((mask) => ({ ...mask, ...getOrInsert(images, mask.solid, () => store(mask)) })));
}

/** `mesh` is the subject's, as the kernels have it: centred and scaled. */
export function writeMaterials(subject: BakeSubject, mesh: Mesh, tables: Tables): void {
  // For each triangle: TWO_SIDED, plus twice the number of its first cutout, counting from 1.
  const materialWords = tables.words('materialWords');
  const [cutouts, cutoutFloats, blurs] = [tables.words('cutouts'), tables.floats('cutouts'), tables.floats('blurs')];
  const masks = storeMasks(masksByMaterial(subject), tables.bytes('maskTexels'));
  let count = 0;
  for (const { material, firstTriangle, triangleCount } of subject.model.parts) {
    const end = firstTriangle + triangleCount;
    // What is behind glass can be seen, so glass has no inside either.
    const { twoSided, opacity, alphaMode } = subject.model.materials[material];
    if (twoSided || opacity < 1 || alphaMode === 'blend') materialWords.fill(TWO_SIDED, firstTriangle, end);
    if (masks[material].length === 0) continue;
    for (let triangle = firstTriangle; triangle < end; triangle++) {
      const own = cutoutsOf(mesh, triangle, masks[material]);
      if (own.length > 0) materialWords[triangle] += 2 * (count + 1);
      for (const [index, { mask, slopes, blur }] of own.entries()) {
        const isLast = index === own.length - 1;
        cutoutFloats.set(slopes, CUTOUT_WORDS * count);
        cutouts.set([mask.firstTexel, mask.width, mask.height, Number(isLast)], CUTOUT_WORDS * count + slopes.length);
        blurs.set(blur, blur.length * count++);
      }
    }
  }
}
