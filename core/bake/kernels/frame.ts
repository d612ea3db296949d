// The frame that all texels of a cell share, and its directions as the world sees them.

import { directionIn, DirectionSet, FLAT_SET } from './directions';
import { addDirection, clearMask, MASK_BITS, MASK_BYTES, MASK_SHIFT, subtract, unite } from './mask';
import { perLane } from './memory';
import { allX, allY, allZ, choose, cross, dot, dots, minus, plus, scaled, splat, times, unit } from './simd';

export let directionSet: DirectionSet = FLAT_SET;
let tangent = splat(0);
let bitangent = splat(0);
let normal = splat(0);
let currentRound = -1;
let isBinned = false;

/** All x, then all y, then all z. */
export const worldDirections = perLane(3 * MASK_BITS, 4);
/** One over each of those. */
export const worldInverses = perLane(3 * MASK_BITS, 4);

const ANGLE_BINS: i32 = 128;
/**
 * For each of the planes xy, yz and zx: entry n has the directions whose angle in that plane is below bin n. The
 * entries go on, inverted, for a second turn, so that any range of angles is the exclusive or of two of them.
 */
const ANGLE_TABLE_BYTES: i32 = (2 * ANGLE_BINS + 1) * MASK_BYTES;
const angleTables = perLane(3, ANGLE_TABLE_BYTES);

const PASS_COSINE: f32 = 0.9358968;
const PASS_SINE: f32 = 0.352274;

/** Makes the next `setFrame` start afresh, so that a tile does not depend on the tile before it. */
export function forgetFrame(): void {
  currentRound = -1;
}

/** A unit vector at right angles to `up`, and in line with no axis that a model is likely to have. */
export function tangentOf(up: v128): v128 {
  const slanted = f32x4(0.48, 0.64, 0.6, 0);
  return unit(cross(abs(dot(up, slanted)) < 0.999 ? slanted : f32x4(1, 0, 0, 0), up));
}

/** The frame depends on the normal alone, so that cells of one plane sample alike and leave no blocks. */
export function setFrame(set: DirectionSet, up: v128, round: i32): void {
  const change = minus(up, normal);
  if (set === directionSet && round === currentRound && dot(change, change) < 1e-11) return;
  directionSet = set;
  currentRound = round;
  isBinned = false;
  normal = up;
  tangent = tangentOf(up);
  for (let turn = 0; turn < round; turn++) {
    tangent = plus(scaled(tangent, PASS_COSINE), scaled(cross(up, tangent), PASS_SINE));
  }
  bitangent = cross(up, tangent);
}

export function toFrame(vector: v128): v128 {
  return f32x4(dot(vector, tangent), dot(vector, bitangent), dot(vector, normal), 0);
}

export function fromFrame(vector: v128): v128 {
  return dots(tangent, bitangent, normal, allX(vector), allY(vector), allZ(vector));
}

export function alongTangent(x: v128, y: v128, z: v128): v128 {
  return dots(allX(tangent), allY(tangent), allZ(tangent), x, y, z);
}

export function alongBitangent(x: v128, y: v128, z: v128): v128 {
  return dots(allX(bitangent), allY(bitangent), allZ(bitangent), x, y, z);
}

export function alongNormal(x: v128, y: v128, z: v128): v128 {
  return dots(allX(normal), allY(normal), allZ(normal), x, y, z);
}

/** A stand-in for the angle of (x, y) that grows with it, counted in bins from straight down. */
function binsOf(x: v128, y: v128): v128 {
  const rise = f32x4.div(y, plus(plus(f32x4.abs(x), f32x4.abs(y)), splat(1e-30)));
  const quarter = splat(f32(ANGLE_BINS / 4) * 0.99999);
  const angle = times(plus(rise, splat(1)), quarter);
  const turned = choose(f32x4.lt(x, splat(0)), minus(splat(f32(ANGLE_BINS) * 0.99999), angle), angle);
  return i32x4.trunc_sat_f32x4_s(turned);
}

function fillAngleTable(table: usize, xs: usize, ys: usize): void {
  for (let bin = 0; bin <= ANGLE_BINS; bin++) clearMask(table + bin * MASK_BYTES);
  const above = table + MASK_BYTES;
  for (let index = 0; index < MASK_BITS; index += 4) {
    if (!load<u8>(directionSet.every + (index >> 3))) continue;
    const offsets = i32x4.shl(binsOf(v128.load(xs + index * 4), v128.load(ys + index * 4)), MASK_SHIFT);
    addDirection(above + i32x4.extract_lane(offsets, 0), index);
    addDirection(above + i32x4.extract_lane(offsets, 1), index + 1);
    addDirection(above + i32x4.extract_lane(offsets, 2), index + 2);
    addDirection(above + i32x4.extract_lane(offsets, 3), index + 3);
  }
  const every = directionSet.every;
  for (let entry = above; entry <= table + ANGLE_BINS * MASK_BYTES; entry += MASK_BYTES) {
    inline.always(unite(entry, entry, entry - MASK_BYTES));
    inline.always(subtract(entry + ANGLE_BINS * MASK_BYTES, every, entry));
  }
}

function worldAxis(axis: i32): usize {
  return worldDirections + (axis % 3) * MASK_BITS * 4;
}

/** Only right after `binDirections`. */
export function worldDirection(index: i32): v128 {
  return inline.always(directionIn(worldDirections, index));
}

/** Fills `worldDirections` and the tables behind `angleRanges`, unless this frame already has. */
export function binDirections(): void {
  if (isBinned) return;
  isBinned = true;
  for (let at = 0; at < MASK_BITS * 4; at += 16) {
    const x = v128.load(directionSet.axes + at);
    const y = v128.load(directionSet.axes + at, MASK_BITS * 4);
    const z = v128.load(directionSet.axes + at, MASK_BITS * 8);
    v128.store(worldAxis(0) + at, dots(allX(tangent), allX(bitangent), allX(normal), x, y, z));
    v128.store(worldAxis(1) + at, dots(allY(tangent), allY(bitangent), allY(normal), x, y, z));
    v128.store(worldAxis(2) + at, dots(allZ(tangent), allZ(bitangent), allZ(normal), x, y, z));
  }
  for (let at = 0; at < 3 * MASK_BITS * 4; at += 16) {
    v128.store(worldInverses + at, f32x4.div(splat(1), v128.load(worldDirections + at)));
  }
  for (let plane = 0; plane < 3; plane++) {
    fillAngleTable(angleTables + plane * ANGLE_TABLE_BYTES, worldAxis(plane), worldAxis(plane + 1));
  }
}

/**
 * Stores two vectors of mask addresses at `to`. Lane by lane, the exclusive or of the two masks has every direction
 * from the origin that meets the rectangle, in one of the three planes.
 */
export function angleRanges(to: usize, plane: i32, lowX: v128, highX: v128, lowY: v128, highY: v128): void {
  const zero = splat(0);
  const right = f32x4.gt(lowX, zero);
  const left = f32x4.lt(highX, zero);
  const above = f32x4.gt(lowY, zero);
  const below = f32x4.lt(highY, zero);
  const startX = choose(v128.or(above, v128.andnot(left, below)), highX, lowX);
  const startY = choose(v128.or(right, v128.andnot(above, left)), lowY, highY);
  const endX = choose(v128.or(below, v128.andnot(left, above)), highX, lowX);
  const endY = choose(v128.or(left, v128.andnot(above, right)), lowY, highY);
  const isApart = v128.or(v128.or(right, left), v128.or(above, below));

  const turn = i32x4.splat(ANGLE_BINS);
  const start = inline.always(binsOf(startX, startY));
  const last = inline.always(binsOf(endX, endY));
  const end = i32x4.add(i32x4.add(last, i32x4.splat(1)), v128.and(i32x4.lt_s(last, start), turn));
  const table = i32x4.splat(i32(angleTables) + plane * ANGLE_TABLE_BYTES);
  v128.store(to, i32x4.add(table, i32x4.shl(v128.and(start, isApart), MASK_SHIFT)));
  v128.store(to, i32x4.add(table, i32x4.shl(choose(isApart, end, turn), MASK_SHIFT)), 16);
}
