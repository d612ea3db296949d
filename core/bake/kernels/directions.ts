// The directions that the bits of a mask stand for, in a frame whose z is the normal, and tables of masks over them.

import { directionCount } from './job';
import { addDirection, countInQuadrant, MASK_BITS, MASK_BYTES, MASK_SHIFT, subtract } from './mask';
import { shared } from './memory';
import { plus, ROUNDER, ROUNDER_BITS, scaled, splat, times, minus, unit, xOf, yOf, zOf } from './simd';

/** Half-space normals are rounded to the whole points of the octahedron |x| + |y| + |z| = STEPS. */
const STEPS: i32 = 112;
const TABLE_SIDE = 2 * STEPS + 3;
const HALF_TABLE_BYTES = TABLE_SIDE * TABLE_SIDE * MASK_BYTES;

/** How far below the cell's horizon the curved set goes, as a sine. */
const CURVED_DIP: f32 = 0.35;
/** The curved set's density is z plus this. */
const CURVED_SPREAD: f32 = CURVED_DIP + 0.1;

export const GOLDEN_COSINE: f64 = -0.7373688780783197;
export const GOLDEN_SINE: f64 = 0.6754902942615238;

/** The addresses of one set's tables. */
@unmanaged
export class DirectionSet {
  /** A mask of all the directions. */
  every: usize;
  /** All x, then all y, then all z, as floats. */
  axes: usize;
  /** The same in 16-bit fixed point, in the order that `shiftIn` wants. */
  shortAxes: usize;
  /** The mask of the half-space above z = 0, which is in the middle of the table for normals that point up. */
  halfSpaces: usize;
}

const sets = shared(2, offsetof<DirectionSet>());
/** Cosine-weighted about z, so that openness is a count of bits. */
export const FLAT_SET = changetype<DirectionSet>(sets);
/** Wider, to serve texels whose normals differ. Each direction has to be weighted. */
export const CURVED_SET = changetype<DirectionSet>(sets + offsetof<DirectionSet>());

const SET_BYTES = MASK_BYTES + MASK_BITS * 18 + 2 * HALF_TABLE_BYTES;
const flatTables = shared(1, SET_BYTES);
const curvedTables = shared(1, SET_BYTES);

/** For each byte of a mask and each of its values: the sum of its curved directions, each over its density. */
export const byteSums = shared(MASK_BYTES * 256, 16);

/** One direction from a list of all x, then all y, then all z. */
export function directionIn(axes: usize, index: i32): v128 {
  const at = axes + index * 4;
  return f32x4(load<f32>(at), load<f32>(at, MASK_BITS * 4), load<f32>(at, MASK_BITS * 8), 0);
}

function setAxis(set: DirectionSet, index: i32, axis: i32, value: f64): void {
  const place = (index & ~127) | ((index & 7) << 4) | ((index >> 3) & 15);
  store<f32>(set.axes + (axis * MASK_BITS + index) * 4, f32(value));
  store<i16>(set.shortAxes + (axis * MASK_BITS + place) * 2, i16(nearest(value * 32767)));
}

/** A Fibonacci spiral from the pole down to z = -dip, with a density of z + spread. */
function layOutSpiral(set: DirectionSet, dip: f64, spread: f64): void {
  const top = (1 + spread) * (1 + spread);
  const bottom = (spread - dip) * (spread - dip);
  // From this angle, 512 directions come to exactly 128 in each quadrant.
  let cosine: f64 = 0.14;
  let sine: f64 = sqrt(1 - cosine * cosine);
  for (let index = 0; index < directionCount; index++) {
    const z = sqrt(top + ((bottom - top) * (index + 0.5)) / directionCount) - spread;
    const radius = sqrt(1 - z * z);
    const quadrant = i32(cosine < 0) + 2 * i32(sine < 0);
    const bit = quadrant * 128 + countInQuadrant(set.every, quadrant);
    setAxis(set, bit, 0, radius * cosine);
    setAxis(set, bit, 1, radius * sine);
    setAxis(set, bit, 2, z);
    addDirection(set.every, bit);
    const next = cosine * GOLDEN_COSINE - sine * GOLDEN_SINE;
    sine = sine * GOLDEN_COSINE + cosine * GOLDEN_SINE;
    cosine = next;
  }
}

export function shortSplat(value: f32): v128 {
  return i16x8.splat(i16(i32(value * 32700)));
}

/** The cosines between eight directions, from `at` in `shortAxes`, and a unit vector made by `shortSplat`. */
export function shortCosines(at: usize, x: v128, y: v128, z: v128): v128 {
  const alongX = i16x8.q15mulr_sat_s(v128.load(at), x);
  const alongY = i16x8.q15mulr_sat_s(v128.load(at, MASK_BITS * 2), y);
  return i16x8.add(i16x8.add(alongX, alongY), i16x8.q15mulr_sat_s(v128.load(at, MASK_BITS * 4), z));
}

/** Eight calls, for bits 7 down to 0, make one quadrant of a mask: which of 128 bytes are over the threshold. */
export function shiftIn(bits: v128, bytes: v128, threshold: v128): v128 {
  return i8x16.sub(i8x16.add(bits, bits), i8x16.gt_s(bytes, threshold));
}

function writeHalfSpace(set: DirectionSet, mask: usize, normal: v128): void {
  const x = shortSplat(xOf(normal));
  const y = shortSplat(yOf(normal));
  const z = shortSplat(zOf(normal));
  const zero = i8x16.splat(0);
  for (let part = 0; part < 4; part++) {
    let bits = zero;
    for (let bit = 7; bit >= 0; bit--) {
      const at = set.shortAxes + part * 256 + bit * 32;
      bits = shiftIn(bits, i8x16.narrow_i16x8_s(shortCosines(at, x, y, z), shortCosines(at + 16, x, y, z)), zero);
    }
    v128.store(mask + part * 16, bits);
  }
}

/** Opposite normals get exactly opposite masks, so that no light leaks between facets that share an edge. */
function fillHalfSpaces(set: DirectionSet): void {
  for (let y = -STEPS; y <= STEPS; y++) {
    const reach = STEPS + 1 - abs(y);
    for (let x = -reach; x <= reach; x++) {
      const offset = (y * TABLE_SIDE + x) * MASK_BYTES;
      const z = max(0, STEPS - abs(x) - abs(y));
      writeHalfSpace(set, set.halfSpaces + offset, unit(f32x4(f32(x), f32(y), f32(z), 0)));
      subtract(set.halfSpaces + HALF_TABLE_BYTES - offset, set.every, set.halfSpaces + offset);
    }
  }
}

function prepareSet(set: DirectionSet, tables: usize, dip: f64, spread: f64): void {
  set.every = tables;
  set.axes = set.every + MASK_BYTES;
  set.shortAxes = set.axes + MASK_BITS * 12;
  set.halfSpaces = set.shortAxes + MASK_BITS * 6 + (STEPS + 1) * (TABLE_SIDE + 1) * MASK_BYTES;
  layOutSpiral(set, dip, spread);
  fillHalfSpaces(set);
}

export function prepareFlatSet(): void {
  prepareSet(FLAT_SET, flatTables, 0, 0);
}

export function prepareCurvedSet(): void {
  prepareSet(CURVED_SET, curvedTables, CURVED_DIP, CURVED_SPREAD);
  for (let byte = 0; byte < MASK_BYTES; byte++) {
    const sums = byteSums + byte * 256 * 16;
    for (let bits = 1; bits < 256; bits++) {
      const direction = directionIn(CURVED_SET.axes, byte * 8 + ctz(bits));
      const weighted = scaled(direction, 1 / (zOf(direction) + CURVED_SPREAD));
      v128.store(sums + bits * 16, plus(v128.load(sums + (bits & (bits - 1)) * 16), weighted));
    }
  }
}

// Globals, because the engine would build a constant vector afresh at every use. Adding a zero that only the host
// knows keeps the compiler from turning them back into constants.
const opaqueZero = directionCount >> 16;
const steps = splat(f32(STEPS + opaqueZero));
const tableSide = splat(f32(TABLE_SIDE + opaqueZero));
const halfTableBytes = i32x4.splat(HALF_TABLE_BYTES + opaqueZero);
const rounder = splat(ROUNDER + f32(opaqueZero));
const tiny = splat(1e-30 + f32(opaqueZero));
const unsigned = i32x4.splat(i32.MAX_VALUE + opaqueZero);

/** What `halfSpaceAddresses` needs to know of a set. */
export function halfSpaceBase(set: DirectionSet): v128 {
  return i32x4.splat(i32(set.halfSpaces) - (ROUNDER_BITS << MASK_SHIFT));
}

/** The masks of the directions on the side of four normals, of any length. */
export function halfSpaceAddresses(base: v128, x: v128, y: v128, z: v128): v128 {
  const magnitude = unsigned;
  const round = rounder;
  const length = plus(plus(v128.and(x, magnitude), v128.and(y, magnitude)), plus(v128.and(z, magnitude), tiny));
  const scale = f32x4.div(steps, length);
  const row = minus(plus(times(y, scale), round), round);
  const entry = plus(times(x, scale), plus(times(row, tableSide), round));
  const half = v128.and(i32x4.shr_s(z, 31), halfTableBytes);
  return i32x4.add(i32x4.shl(entry, MASK_SHIFT), i32x4.add(base, half));
}
