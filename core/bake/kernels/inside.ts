// Finds the texels of a baked cell that lie inside other geometry, by a few rays that look for the backs of faces.

import { memberAt, texelCount } from './cells';
import { meetsBackFirst } from './first-hit';
import { tangentOf } from './frame';
import { markInside } from './inside-fill';
import { shadeAt } from './map';
import { cross, plus, scaled } from './simd';
import { columnOf, rowOf, texelAt, tileLeft, tileTop } from './tile';

const RAY_COUNT: i32 = 8;
/** The first rays skim the surface, so that they slip out from under a sheet that encloses nothing. */
const LOW_RAY_COUNT: i32 = 6;
const LOW_RISE: f32 = 0.07;
const HIGH_RISE: f32 = 1.5;
/** Each ray turns by the golden angle from the one before. */
const TURN_COSINE: f32 = -0.7373689;
const TURN_SINE: f32 = 0.6754903;

const BLACK: f32 = 0.02;
/**
 * Where solids overlap, a texel inside one sees the fronts of others, so a black texel needs only this many backs.
 * A mistake does no harm: what it is filled from is then nearly black too.
 */
const BACKS_WHEN_BLACK: i32 = 2;
/** A wall leaves half the sky, so a texel this open cannot darken a line of contact. */
const BRIGHT: f32 = 0.6;

function shadeOf(texel: i32): f32 {
  return shadeAt(tileLeft + columnOf(texel), tileTop + rowOf(texel));
}

function seesBacks(texel: i32, needed: i32): bool {
  const face = texelAt(texel).face;
  let outwards = tangentOf(face);
  for (let ray = 0, backs = 0; backs + RAY_COUNT - ray >= needed; ray++) {
    const direction = plus(outwards, scaled(face, ray < LOW_RAY_COUNT ? LOW_RISE : HIGH_RISE));
    if (meetsBackFirst(texelAt(texel).origin, direction) && ++backs === needed) return true;
    outwards = plus(scaled(outwards, TURN_COSINE), scaled(cross(face, outwards), TURN_SINE));
  }
  return false;
}

/** One black texel speaks for all of them. */
function markBlackTexels(first: i32): void {
  if (!seesBacks(memberAt(first), BACKS_WHEN_BLACK)) return;
  for (let index = first; index < texelCount; index++) {
    if (shadeOf(memberAt(index)) < BLACK) markInside(memberAt(index));
  }
}

/** Texels inside something that is wider than the maximum distance are grey. They only matter if they are the darkest. */
function markGreyTexels(darkest: i32): void {
  if (!seesBacks(memberAt(darkest), RAY_COUNT)) return;
  for (let index = 0; index < texelCount; index++) {
    const texel = memberAt(index);
    if (shadeOf(texel) >= BLACK && seesBacks(texel, RAY_COUNT)) markInside(texel);
  }
}

/** For the cell in hand, once its shades are written. */
export function findInsideTexels(): void {
  let firstBlack = -1;
  let darkestGrey = -1;
  let darkestShade: f32 = BRIGHT;
  for (let index = 0; index < texelCount; index++) {
    const shade = inline.always(shadeOf(memberAt(index)));
    if (shade < BLACK) {
      if (firstBlack < 0) firstBlack = index;
    } else if (shade < darkestShade) {
      darkestGrey = index;
      darkestShade = shade;
    }
  }
  if (firstBlack >= 0) markBlackTexels(firstBlack);
  if (darkestGrey >= 0) markGreyTexels(darkestGrey);
}
