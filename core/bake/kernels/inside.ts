// Finds the texels of a baked cell that lie inside other geometry, by a few rays that look for the backs of faces.

import { cornerOfCell, memberAt, texelCount } from './cells';
import { GOLDEN_COSINE, GOLDEN_SINE } from './directions';
import { tangentOf } from './frame';
import { markInside } from './inside-fill';
import { leavesSolid } from './inside-ray';
import { shadeAt } from './map';
import { cross, plus, scaled } from './simd';
import { placeInMap, texelAt } from './tile';

const RAY_COUNT: i32 = 6;
/** The first ray is steep, which costs the least. */
const STEEP_RISE: f32 = 3;
/** The others skim the surface, so that they slip out from under a sheet that encloses nothing. */
const LOW_RISE: f32 = 0.07;

const BLACK: f32 = 0.02;
/** A black texel needs only this many rays. A mistake does no harm: what it is filled from is then nearly black too. */
const NEEDED_WHEN_BLACK: i32 = 2;
/** Real solids have gaps, and one ray may find one. */
const NEEDED_WHEN_GREY: i32 = RAY_COUNT - 1;

function shadeOf(texel: i32): f32 {
  return shadeAt(placeInMap(texel));
}

/** Whether at least `needed` of the first `rayCount` rays leave a solid. */
function isInside(texel: i32, needed: i32, rayCount: i32): bool {
  const face = texelAt(texel).face;
  let outwards = tangentOf(face);
  for (let ray = 0, leaving = 0; leaving + rayCount - ray >= needed; ray++) {
    const direction = plus(outwards, scaled(face, ray === 0 ? STEEP_RISE : LOW_RISE));
    if (leavesSolid(texelAt(texel).origin, direction) && ++leaving === needed) return true;
    outwards = plus(scaled(outwards, f32(GOLDEN_COSINE)), scaled(cross(face, outwards), f32(GOLDEN_SINE)));
  }
  return false;
}

/** One ray is enough in a cell that is known to reach into a solid. */
function isInsideToo(texel: i32): bool {
  return shadeOf(texel) < BLACK || isInside(texel, 1, 1);
}

function areCornersInside(): bool {
  for (let corner = 0; corner < 4; corner++) {
    if (!isInsideToo(memberAt(cornerOfCell(corner)))) return false;
  }
  return true;
}

/** One black texel speaks for all of them. */
function markBlackTexels(first: i32): void {
  if (!isInside(memberAt(first), NEEDED_WHEN_BLACK, RAY_COUNT)) return;
  for (let index = first; index < texelCount; index++) {
    if (shadeOf(memberAt(index)) < BLACK) markInside(memberAt(index));
  }
}

/** Texels inside something that is wider than the maximum distance are grey. They only matter if they are the darkest. */
function markGreyTexels(darkest: i32, brightest: i32): void {
  if (!isInside(darkest, 1, 1) || !isInside(darkest, NEEDED_WHEN_GREY, RAY_COUNT)) return;
  const areAllInside = isInsideToo(brightest) && areCornersInside();
  for (let index = 0; index < texelCount; index++) {
    const texel = memberAt(index);
    if (shadeOf(texel) >= BLACK && (areAllInside || isInsideToo(texel))) markInside(texel);
  }
}

/** For the cell in hand, once its shades are written. */
export function findInsideTexels(): void {
  let firstBlack = -1;
  let darkest = -1;
  let brightest = -1;
  let lowest = f32.MAX_VALUE;
  let highest: f32 = 0;
  for (let index = 0; index < texelCount; index++) {
    const shade = inline.always(shadeOf(memberAt(index)));
    if (shade < BLACK) {
      if (firstBlack < 0) firstBlack = index;
      continue;
    }
    if (shade < lowest) {
      darkest = index;
      lowest = shade;
    }
    if (shade > highest) {
      brightest = index;
      highest = shade;
    }
  }
  if (firstBlack >= 0) markBlackTexels(firstBlack);
  if (darkest >= 0) markGreyTexels(memberAt(darkest), memberAt(brightest));
}
