// The directions that meet a plane within the distance limits.
//
// A direction meets a plane that is h away within a distance d when its cosine to the plane's normal is over h / d.
// That ratio is rounded to one of 256 levels, and the mask of a level is made when a viewer first needs it.

import { shiftIn, shortCosines, shortSplat } from './directions';
import { directionSet } from './frame';
import { maxDistance, minDistance } from './job';
import { MASK_BITS, MASK_BYTES, subtract } from './mask';
import { perLane } from './memory';
import { least, minus, most, plus, ROUNDER, scaled, splat, xOf, yOf, zOf } from './simd';
import { MAX_VIEWERS } from './viewers';

const LEVELS: i32 = 256;

/** A byte for each direction, in the order of `shortAxes`: its cosine to the plane, from -128 for 0 to 127 for 1. */
const cosines = perLane(MASK_BITS, 1);
const levelMasks = perLane(LEVELS, MASK_BYTES);
/** The plane that each of `levelMasks` was made for. */
const levelStamps = perLane(LEVELS, 8);
/** With a minimum distance, each viewer has a second level, and a mask of its own for the band between the two. */
const minLevels = perLane(MAX_VIEWERS, 4);
const bands = perLane(MAX_VIEWERS, MASK_BYTES);

let stamp: u64 = 0;
let planeNormal = f32x4.splat(0);
let planeQuadrants = 0;
let hasCosines = false;

/** The masks will only be right in these quadrants. */
export function setRangePlane(normal: v128, quadrants: i32): void {
  stamp++;
  planeNormal = normal;
  planeQuadrants = quadrants;
  hasCosines = false;
}

function findCosines(): void {
  const x = shortSplat(xOf(planeNormal));
  const y = shortSplat(yOf(planeNormal));
  const z = shortSplat(zOf(planeNormal));
  const axes = directionSet.shortAxes;
  for (let quadrants = planeQuadrants; quadrants !== 0; quadrants &= quadrants - 1) {
    const first = ctz(quadrants) * 128;
    for (let at = first; at < first + 128; at += 16) {
      const low = i16x8.shr_u(i16x8.abs(shortCosines(axes + at * 2, x, y, z)), 7);
      const high = i16x8.shr_u(i16x8.abs(shortCosines(axes + at * 2 + 16, x, y, z)), 7);
      v128.store(cosines + at, v128.xor(i8x16.narrow_i16x8_u(low, high), i8x16.splat(-128)));
    }
  }
  hasCosines = true;
}

function makeLevel(level: i32): void {
  if (!hasCosines) findCosines();
  const threshold = i8x16.splat(i8(level - 128));
  for (let quadrants = planeQuadrants; quadrants !== 0; quadrants &= quadrants - 1) {
    const bytes = cosines + ctz(quadrants) * 128;
    let bits = shiftIn(i8x16.splat(0), v128.load(bytes, 112), threshold);
    bits = shiftIn(bits, v128.load(bytes, 96), threshold);
    bits = shiftIn(bits, v128.load(bytes, 80), threshold);
    bits = shiftIn(bits, v128.load(bytes, 64), threshold);
    bits = shiftIn(bits, v128.load(bytes, 48), threshold);
    bits = shiftIn(bits, v128.load(bytes, 32), threshold);
    bits = shiftIn(bits, v128.load(bytes, 16), threshold);
    v128.store(levelMasks + level * MASK_BYTES + ctz(quadrants) * 16, shiftIn(bits, v128.load(bytes), threshold));
  }
  store<u64>(levelStamps + level * 8, stamp);
}

function maskOf(level: i32): usize {
  if (load<u64>(levelStamps + level * 8) !== stamp) makeLevel(level);
  return levelMasks + level * MASK_BYTES;
}

/** The levels above which directions meet planes at four heights within a distance. */
function levelsOf(heights: v128, distance: f32): v128 {
  const levels = least(scaled(f32x4.abs(heights), 255.5 / distance), splat(256));
  return v128.and(plus(most(minus(levels, splat(1)), splat(0)), splat(ROUNDER)), i32x4.splat(LEVELS - 1));
}

/** Takes a list of viewers' distances from the plane, and leaves the addresses of their masks in its place. */
export function replaceHeightsWithMasks(list: usize, count: i32): void {
  for (let at = 0; at < count * 4; at += 16) {
    if (minDistance > 0) v128.store(minLevels + at, levelsOf(v128.load(list + at), minDistance));
    v128.store(list + at, levelsOf(v128.load(list + at), maxDistance));
  }
  for (let at = list; at < list + count * 4; at += 4) store<usize>(at, inline.always(maskOf(load<i32>(at))));
  if (minDistance === 0) return;
  for (let index = 0; index < count; index++) {
    const level = load<i32>(minLevels + index * 4);
    if (level === LEVELS - 1) continue;
    const band = bands + index * MASK_BYTES;
    subtract(band, load<usize>(list + index * 4), maskOf(level));
    store<usize>(list + index * 4, band);
  }
}
