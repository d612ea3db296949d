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

export const surfaces = shared(corrects ? triangleCount : 0, 4);
export const cutouts = shared(cutoutCount, offsetof<Cutout>());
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

/** For a point in the plane of a surface that has holes. */
export function isHoleAt(surface: i32, point: v128): bool {
  let at = cutouts + usize((surface >> 1) - 1) * offsetof<Cutout>();
  let cutout: Cutout;
  let isHole: bool;
  do {
    cutout = changetype<Cutout>(at);
    const column = texelAlong(dot(cutout.across, point) + wOf(cutout.across), cutout.width);
    const row = texelAlong(dot(cutout.down, point) + wOf(cutout.down), cutout.height);
    isHole = !load<u8>(maskTexels + cutout.firstTexel + row * cutout.width + column);
    at += offsetof<Cutout>();
  } while (!cutout.isLast && !isHole);
  return isHole;
}
