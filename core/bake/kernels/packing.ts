// Appends the chosen lanes of a vector to a list, without a branch. The list needs room for four more entries.

import { perLane } from './memory';

/** For each set of lanes, the byte shuffle that moves them to the front. */
const shuffles = perLane(16, 16);

export function preparePacking(): void {
  for (let lanes = 0; lanes < 16; lanes++) {
    let at = shuffles + lanes * 16;
    for (let rest = lanes; rest !== 0; rest &= rest - 1, at += 4) store<i32>(at, 0x03020100 + ctz(rest) * 0x04040404);
  }
}

/** The list grows by `popcnt(lanes)` entries. */
export function storeLanes(end: usize, values: v128, lanes: i32): void {
  v128.store(end, i8x16.swizzle(values, v128.load(shuffles + lanes * 16)));
}
