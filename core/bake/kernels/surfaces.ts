// What a triangle's material means to a ray: whether it has a back, and where it has holes. ../surfaces.ts fills these.

import { corrects, cutoutCount, maskTexelCount, triangleCount } from './job';
import { shared } from './memory';
import { dot, wOf } from './simd';

/** One mask laid over one triangle. A triangle's cutouts follow one another. */
@unmanaged
class Cutout {
  /** The share of the way across the mask at a point p is `dot(across, p) + across.w`. */
  across: v128;
  down: v128;
  firstTexel: u32;
  width: i32;
  height: i32;
  isLast: i32;
}

/** Which level of its mask a cutout reads: see ../mask-levels.ts. */
@unmanaged
class Blur {
  texelsPerLength: f32;
  coarsestLevel: f32;
}

export const surfaces = shared(corrects ? triangleCount : 0, 4);
export const cutouts = shared(cutoutCount, offsetof<Cutout>());
export const blurs = shared(cutoutCount, offsetof<Blur>());
export const maskTexels = shared(maskTexelCount, 1);

/** 0 for a solid one-sided triangle. No two masked triangles have the same. */
export function surfaceOf(triangle: i32): i32 {
  return corrects ? load<i32>(surfaces + triangle * 4) : 0;
}

export function isTwoSided(surface: i32): bool {
  return (surface & 1) !== 0;
}

export function hasHoles(surface: i32): bool {
  return surface > 1;
}

/** Masks repeat. The result is in range for any share, even NaN. */
function texelAlong(share: f32, length: i32): i32 {
  return min(i32((share - floor(share)) * f32(length)), length - 1);
}

/** Rounds a length in texels down to a power of two. */
function levelOf(texels: f32): i32 {
  return 31 - clz(i32(texels) | 1);
}

/** The solid share, from 0 to 1, of a patch about a point in the plane of a surface that has holes. */
export function solidityAt(surface: i32, point: v128, patchWidth: f32): f32 {
  let index = usize(surface >> 1) - 1;
  let solidity: f32 = 1;
  let cutout: Cutout;
  do {
    cutout = changetype<Cutout>(cutouts + index * offsetof<Cutout>());
    const blur = changetype<Blur>(blurs + index++ * offsetof<Blur>());
    const level = min(levelOf(patchWidth * blur.texelsPerLength), i32(blur.coarsestLevel));
    const room = 2 * cutout.width * cutout.height;
    const width = max(cutout.width >> level, 1);
    const column = texelAlong(dot(cutout.across, point) + wOf(cutout.across), width);
    const row = texelAlong(dot(cutout.down, point) + wOf(cutout.down), max(cutout.height >> level, 1));
    solidity *= f32(load<u8>(maskTexels + cutout.firstTexel + room - (room >> level) + row * width + column)) / 255;
  } while (!cutout.isLast);
  return solidity;
}
