// The maps, row by row from the top: AO as the cells bake it, and every kind as the bytes of the result.
// `at` counts texels from the start of a map.

import { channelBytes, size } from './job';
import { channelsBefore, isDetailed, isShaded, Kind } from './kinds';
import { shared } from './memory';
import { least, most, plus, scaled, splat } from './simd';

/** 16 bits a texel: 0 where nothing is baked, and otherwise 1 for black. */
const shades = shared(isShaded ? size * size : 0, 2);
const SHADE_STEPS: f32 = 32768;

/** 0 where no chart lies. */
export enum Coverage {
  Baked = 1,
  /** A chart covers it, but the high model has no place for it. */
  Missed = 2,
}

/** A byte a texel. It is read sixteen at a time. */
export const coverage = shared(size * size + 16, 1);
const results = shared(u64(size * size) * channelsBefore(Kind.Count) + 4, channelBytes);
export const FULL: f32 = channelBytes === 2 ? 65535 : 255;
/** A little over a half, so that noise about 0.5, which lies between two values, always gives the upper one. */
const ROUNDING: f32 = 0.53;
/** In tangent space. */
export const FLAT = f32x4(0, 0, 1, 0);

/** Rounding leaves pinholes where facets meet at a corner. No more light than they let through counts as none. */
const PINHOLE_LIGHT: f32 = 0.005;

export function writeShade(at: i32, open: f32): void {
  const shade = open < PINHOLE_LIGHT ? 0 : i32(min<f32>(open, 1) * SHADE_STEPS + 0.5);
  store<u16>(shades + at * 2, shade + 1);
}

/** From 0 to 1, or NaN where nothing is baked. */
export function shadeAt(at: i32): f32 {
  const stored: i32 = load<u16>(shades + at * 2);
  return stored ? f32(stored - 1) * (1 / SHADE_STEPS) : NaN;
}

export function isBaked(at: i32): bool {
  return load<u16>(shades + at * 2) !== 0;
}

export function copyShade(to: i32, from: i32): void {
  store<u16>(shades + to * 2, load<u16>(shades + from * 2));
}

export function mapOf(kind: Kind): usize {
  return results + usize(size * size) * channelsBefore(kind) * channelBytes;
}

export function writeChannel(map: usize, at: i32, value: i32): void {
  if (channelBytes === 2) store<u16>(map + usize(at) * 2, value);
  else store<u8>(map + at, value);
}

function quantised(values: v128): v128 {
  return i32x4.trunc_sat_f32x4_s(plus(scaled(least(most(values, splat(0)), splat(1)), FULL), splat(ROUNDING)));
}

export function writeGrey(kind: Kind, at: i32, value: f32): void {
  writeChannel(mapOf(kind), at, i32x4.extract_lane(quantised(splat(value)), 0));
}

export function writeTriple(kind: Kind, at: i32, values: v128): void {
  const map = mapOf(kind);
  const channels = quantised(values);
  writeChannel(map, 3 * at, i32x4.extract_lane(channels, 0));
  writeChannel(map, 3 * at + 1, i32x4.extract_lane(channels, 1));
  writeChannel(map, 3 * at + 2, i32x4.extract_lane(channels, 2));
}

export function writeDirection(kind: Kind, at: i32, direction: v128): void {
  inline.always(writeTriple(kind, at, plus(scaled(direction, 0.5), splat(0.5))));
}

/** AO is the first of the maps. */
export function writeResult(at: i32, open: f32): void {
  writeChannel(results, at, min(max(i32(open * FULL + 0.5), 0), i32(FULL)));
  if (!isDetailed) store<u8>(coverage + at, Coverage.Baked);
}
