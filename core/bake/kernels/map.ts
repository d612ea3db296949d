// The map, row by row from the top: first as the cells bake it, then as the bytes of the result.

import { margin, size } from './job';
import { shared } from './memory';

/** 16 bits a texel: 0 where nothing is baked, and otherwise 1 for black. */
const shades = shared(size * size, 2);
const SHADE_STEPS: f32 = 32768;

/** 255 is open. */
export const openness = shared(size * size, 1);
/** Only there with a margin. BAKED for a texel of a chart, less by one for each step away, and 0 beyond the margin. */
export const closeness = shared(margin > 0 ? size * size : 0, 1);
export const BAKED: i32 = margin + 1;

/** Rounding leaves pinholes where facets meet at a corner. No more light than they let through counts as none. */
const PINHOLE_LIGHT: f32 = 0.005;

export function writeShade(column: i32, row: i32, open: f32): void {
  const shade = open < PINHOLE_LIGHT ? 0 : i32(min<f32>(open, 1) * SHADE_STEPS + 0.5);
  store<u16>(shades + (row * size + column) * 2, shade + 1);
}

/** From 0 to 1, or NaN where nothing is baked. */
export function shadeAt(column: i32, row: i32): f32 {
  const stored: i32 = load<u16>(shades + (row * size + column) * 2);
  return stored ? f32(stored - 1) * (1 / SHADE_STEPS) : NaN;
}

/** `at` counts texels from the start of the map. */
export function isBaked(at: i32): bool {
  return load<u16>(shades + at * 2) !== 0;
}

export function copyShade(to: i32, from: i32): void {
  store<u16>(shades + to * 2, load<u16>(shades + from * 2));
}

export function writeResult(column: i32, row: i32, open: f32): void {
  const at = row * size + column;
  store<u8>(openness + at, min(max(i32(open * 255 + 0.5), 0), 255));
  if (margin > 0) store<u8>(closeness + at, BAKED);
}
