// Fills every texel that no chart covers, so that filtering never pulls in a foreign value. Within the margin a texel
// copies the nearest chart. Beyond it, it takes the mean of the smallest mipmap texel that has anything in it.

import { margin, size } from './job';
import { BAKED, closeness, openness } from './map';
import { shared } from './memory';

/** A value and a flag for each texel of each mipmap level below the map. */
const mipmaps = shared(margin > 0 ? (size * size) / 3 + 2 * size + 64 : 0, 2);

/** Copies from the neighbour at `other` if that is a shorter way to a chart. */
function spread(at: i32, other: i32): void {
  const offered = i32(load<u8>(closeness + other)) - 1;
  if (offered <= i32(load<u8>(closeness + at))) return;
  store<u8>(closeness + at, offered);
  store<u8>(openness + at, load<u8>(openness + other));
}

/** Carries values from the row before, then along the row both ways. */
function extendRow(row: i32, rowBefore: i32): void {
  const start = row * size;
  const end = start + size;
  const back = (rowBefore - row) * size;
  const hasRowBefore = rowBefore >= 0 && rowBefore < size;
  for (let at = start; at < end; at++) {
    if (i32(load<u8>(closeness + at)) === BAKED) continue;
    if (hasRowBefore) spread(at, at + back);
    if (at > start) spread(at, at - 1);
  }
  for (let at = end - 2; at >= start; at--) {
    if (i32(load<u8>(closeness + at)) !== BAKED) spread(at, at + 1);
  }
}

/** Fills the texels of one level that `known` has as 0, by way of the next level, which is built at `spare`. */
function fillFromMipmap(values: usize, known: usize, side: i32, spare: usize): void {
  if (side === 1) {
    if (!load<u8>(known)) store<u8>(values, 255);
    return;
  }
  const half = (side + 1) >> 1;
  const halfKnown = spare + half * half;
  for (let row = 0; row < half; row++) {
    for (let column = 0; column < half; column++) {
      let sum = 0;
      let count = 0;
      for (let corner = 0; corner < 4; corner++) {
        const at = min(2 * row + (corner >> 1), side - 1) * side + min(2 * column + (corner & 1), side - 1);
        const isKnown = i32(load<u8>(known + at) !== 0);
        sum += isKnown * load<u8>(values + at);
        count += isKnown;
      }
      store<u8>(spare + row * half + column, count ? (sum + (count >> 1)) / count : 0);
      store<u8>(halfKnown + row * half + column, count);
    }
  }
  fillFromMipmap(spare, halfKnown, half, halfKnown + half * half);
  for (let row = 0; row < side; row++) {
    for (let column = 0; column < side; column++) {
      const at = row * side + column;
      if (!load<u8>(known + at)) store<u8>(values + at, load<u8>(spare + (row >> 1) * half + (column >> 1)));
    }
  }
}

let step = 0;

/** Called on one thread, once the tiles are baked, until it returns false. */
export function fillMargin(): bool {
  if (step < size) extendRow(step, step - 1);
  else if (step < 2 * size) extendRow(2 * size - 1 - step, 2 * size - step);
  else fillFromMipmap(openness, closeness, size, mipmaps);
  return step++ < 2 * size;
}
