// The result: a byte for each texel, row by row from the top.

import { margin, size } from './job';
import { shared } from './memory';

/** 255 is open. */
export const openness = shared(size * size, 1);
/** Only there with a margin. BAKED for a texel of a chart, less by one for each step away, and 0 beyond the margin. */
export const closeness = shared(margin > 0 ? size * size : 0, 1);
export const BAKED: i32 = margin + 1;

export function writeTexel(column: i32, row: i32, value: f32): void {
  const at = row * size + column;
  store<u8>(openness + at, min(max(i32(value * 255 + 0.5), 0), 255));
  if (margin > 0) store<u8>(closeness + at, BAKED);
}
