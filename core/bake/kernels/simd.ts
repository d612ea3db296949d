// Short names for arithmetic on four floats. A point or direction on its own is held as (x, y, z, unused).

export function splat(value: f32): v128 {
  return f32x4.splat(value);
}

export function plus(a: v128, b: v128): v128 {
  return f32x4.add(a, b);
}

export function minus(a: v128, b: v128): v128 {
  return f32x4.sub(a, b);
}

export function times(a: v128, b: v128): v128 {
  return f32x4.mul(a, b);
}

export function scaled(a: v128, factor: f32): v128 {
  return f32x4.mul(a, f32x4.splat(factor));
}

/** One instruction, where `f32x4.min` takes eight to deal with NaN. */
export function least(a: v128, b: v128): v128 {
  return f32x4.pmin(a, b);
}

export function most(a: v128, b: v128): v128 {
  return f32x4.pmax(a, b);
}

export function choose(condition: v128, then: v128, otherwise: v128): v128 {
  return v128.bitselect(then, otherwise, condition);
}

export function xOf(a: v128): f32 {
  return f32x4.extract_lane(a, 0);
}

export function yOf(a: v128): f32 {
  return f32x4.extract_lane(a, 1);
}

export function zOf(a: v128): f32 {
  return f32x4.extract_lane(a, 2);
}

export function wOf(a: v128): f32 {
  return f32x4.extract_lane(a, 3);
}

export function withW(a: v128, w: f32): v128 {
  return f32x4.replace_lane(a, 3, w);
}

export function allX(a: v128): v128 {
  return v128.shuffle<f32>(a, a, 0, 0, 0, 0);
}

export function allY(a: v128): v128 {
  return v128.shuffle<f32>(a, a, 1, 1, 1, 1);
}

export function allZ(a: v128): v128 {
  return v128.shuffle<f32>(a, a, 2, 2, 2, 2);
}

export function allW(a: v128): v128 {
  return v128.shuffle<f32>(a, a, 3, 3, 3, 3);
}

/** Each lane takes the value of the next, and the last that of the first. */
export function nextLanes(a: v128): v128 {
  return v128.shuffle<f32>(a, a, 1, 2, 3, 0);
}

/** (y, z, x). */
export function rolled(a: v128): v128 {
  return v128.shuffle<f32>(a, a, 1, 2, 0, 3);
}

export function dot(a: v128, b: v128): f32 {
  const product = times(a, b);
  return xOf(product) + yOf(product) + zOf(product);
}

export function cross(a: v128, b: v128): v128 {
  return rolled(minus(times(a, rolled(b)), times(rolled(a), b)));
}

export function lengthOf(a: v128): f32 {
  return sqrt<f32>(dot(a, a));
}

export function unit(a: v128): v128 {
  return scaled(a, 1 / lengthOf(a));
}

export function sumOfLanes(a: v128): f32 {
  return xOf(a) + yOf(a) + zOf(a) + wOf(a);
}

/** Four dot products at once, of vectors that are given axis by axis. */
export function dots(ax: v128, ay: v128, az: v128, bx: v128, by: v128, bz: v128): v128 {
  return plus(plus(times(ax, bx), times(ay, by)), times(az, bz));
}

export function squaredLengths(x: v128, y: v128, z: v128): v128 {
  return dots(x, y, z, x, y, z);
}

/** a * b - c * d: one axis of a cross product. */
export function crossTerm(a: v128, b: v128, c: v128, d: v128): v128 {
  return minus(times(a, b), times(c, d));
}

/** How far the interval from `low` to `high` is from zero. */
export function gap(low: v128, high: v128): v128 {
  return most(most(low, f32x4.neg(high)), splat(0));
}

/** Bit n is set where lane n of a comparison is true. */
export function lanesOf(comparison: v128): i32 {
  return i32x4.bitmask(comparison);
}

/** Adding this to a float of under 2^22 rounds it to a whole number, which is left in the low bits. */
export const ROUNDER: f32 = 12582912;
export const ROUNDER_BITS: i32 = 0x4b400000;
