// What a triangle's material means to a ray: whether it has a back, and where it has holes. ../materials.ts fills it.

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

export const materialWords = shared(corrects ? triangleCount : 0, 4);
export const cutouts = shared(cutoutCount, offsetof<Cutout>());
export const blurs = shared(cutoutCount, offsetof<Blur>());
export const maskTexels = shared(maskTexelCount, 1);

/** 0 for a solid one-sided triangle. No two masked triangles have the same. */
export function materialWordOf(triangle: i32): i32 {
  return corrects ? load<i32>(materialWords + triangle * 4) : 0;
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

function nearestTexel(cutout: Cutout, across: f32, down: f32): f32 {
  const texel = texelAlong(down, cutout.height) * cutout.width + texelAlong(across, cutout.width);
  return load<u8>(maskTexels + cutout.firstTexel + texel);
}

function blendAlongRow(row: usize, left: i32, right: i32, share: f32): f32 {
  const first: f32 = load<u8>(row + left);
  return first + (f32(load<u8>(row + right)) - first) * share;
}

function blendedTexels(cutout: Cutout, across: f32, down: f32, level: i32): f32 {
  const room = 2 * cutout.width * cutout.height;
  const texels = maskTexels + cutout.firstTexel + room - (room >> level);
  const width = max(cutout.width >> level, 1);
  const height = max(cutout.height >> level, 1);
  // Counted from the centre of the texel before the first.
  const x = (across - floor(across)) * f32(width) + 0.5;
  const y = (down - floor(down)) * f32(height) + 0.5;
  const left = (i32(x) || width) - 1;
  const right = i32(x) < width ? i32(x) : 0;
  const top = (i32(y) || height) - 1;
  const bottom = i32(y) < height ? i32(y) : 0;
  const upper = inline.always(blendAlongRow(texels + top * width, left, right, x - floor(x)));
  const lower = inline.always(blendAlongRow(texels + bottom * width, left, right, x - floor(x)));
  return upper + (lower - upper) * (y - floor(y));
}

/** The solid share, from 0 to 1, of a patch about a point in the plane of a surface that has holes. */
export function solidityAt(surface: i32, point: v128, patchWidth: f32): f32 {
  let index = usize(surface >> 1) - 1;
  let solidity: f32 = 1;
  let cutout: Cutout;
  do {
    cutout = changetype<Cutout>(cutouts + index * offsetof<Cutout>());
    const blur = changetype<Blur>(blurs + index++ * offsetof<Blur>());
    const across = dot(cutout.across, point) + wOf(cutout.across);
    const down = dot(cutout.down, point) + wOf(cutout.down);
    const level = min(31 - clz(i32(patchWidth * blur.texelsPerLength)), i32(blur.coarsestLevel));
    const solid =
      level < 0 ? nearestTexel(cutout, across, down) : inline.always(blendedTexels(cutout, across, down, level));
    // Not a product: a material's masks are mostly one shape twice over.
    solidity = min(solidity, solid * (1.0 / 255));
  } while (!cutout.isLast);
  return solidity;
}
