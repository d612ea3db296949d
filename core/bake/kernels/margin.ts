// Fills every texel that no chart covers, so that filtering never pulls in a foreign value. Within the margin a texel
// copies the nearest chart. Beyond it, it takes the mean of the smallest mipmap texel that has anything in it, and a
// map in tangent space is flat.

import { channelBytes, kinds, margin, size, thread, threadCount } from './job';
import { channelsOf, isColour, isDetailed, isDirection, Kind } from './kinds';
import { Coverage, coverage, FLAT, FULL, mapOf, writeChannel, writeDirection } from './map';
import { shared } from './memory';
import { dot, minus, scaled, splat, xOf, yOf, zOf } from './simd';

/** Each of these first threads takes a map at a time. */
export const marginThreadCount = min(min(popcnt(kinds), threadCount), 4);

/** A texel of a chart. It is less by one for each step away, and 0 beyond the margin. */
const BAKED: i32 = margin + 1;
const MIPMAP_TEXELS = (size * size) / 3 + 2 * size + 64;
const ROOM = u64(size * size + 64) + u64(MIPMAP_TEXELS) * (1 + (isDetailed ? 3 : 1) * channelBytes);
const closeness = shared(marginThreadCount, ROOM) + usize(ROOM) * thread;
/** A value and a flag for each texel of each mipmap level below the map. */
const mipmaps = closeness + size * size + 64;

// The map in hand.
let kind = Kind.Ao;
let texels: usize = 0;
let texelBytes = 0;
let step = 0;

function copyTexel(to: usize, from: usize): void {
  if (texelBytes === 1) store<u8>(to, load<u8>(from));
  else if (texelBytes === 2) store<u16>(to, load<u16>(from));
  else if (texelBytes === 3) {
    store<u16>(to, load<u16>(from));
    store<u8>(to, load<u8>(from, 2), 2);
  } else {
    store<u32>(to, load<u32>(from));
    store<u16>(to, load<u16>(from, 4), 4);
  }
}

/** Copies from the neighbour at `other` if that is a shorter way to a chart. */
function spread(at: i32, other: i32): void {
  const offered = i32(load<u8>(closeness + other)) - 1;
  if (offered <= i32(load<u8>(closeness + at))) return;
  store<u8>(closeness + at, offered);
  copyTexel(texels + usize(at) * texelBytes, texels + usize(other) * texelBytes);
}

function findCharts(row: i32): void {
  const known = i8x16.splat(i8(Coverage.Baked | (isColour(kind) ? 0 : Coverage.Missed)));
  for (let at = row * size; at < (row + 1) * size; at += 16) {
    const isKnown = i8x16.ne(v128.and(v128.load(coverage + at), known), i8x16.splat(0));
    v128.store(closeness + at, v128.and(isKnown, i8x16.splat(i8(BAKED))));
  }
}

/** Carries values from the row before, then along the row both ways. */
function extendRow(row: i32, rowBefore: i32): void {
  const start = row * size;
  const end = start + size;
  const back = (rowBefore - row) * size;
  const hasRowBefore = rowBefore >= 0 && rowBefore < size;
  for (let at = start; at < end; at++) {
    if (i32(load<u8>(closeness + at)) === BAKED) continue;
    if (hasRowBefore) inline.always(spread(at, at + back));
    if (at > start) inline.always(spread(at, at - 1));
  }
  for (let at = end - 2; at >= start; at--) {
    if (i32(load<u8>(closeness + at)) !== BAKED) inline.always(spread(at, at + 1));
  }
}

/** The lanes beyond the map's channels hold what follows the texel. */
function channelsAt(at: usize): v128 {
  if (channelBytes === 2) return v128.load16x4_u(at);
  return i32x4.extend_low_i16x8_u(v128.load8x8_u(at));
}

function storeMean(at: usize, sum: v128, count: i32): void {
  let mean = f32x4.div(f32x4.convert_i32x4_s(sum), splat(f32(count)));
  if (kind === Kind.ObjectNormal) {
    // No mean of whole numbers is near enough to the middle to have no direction, but for the middle itself.
    const offset = minus(mean, f32x4(FULL / 2, FULL / 2 - 0.1, FULL / 2, 0));
    mean = minus(scaled(offset, FULL / 2 / sqrt(dot(offset, offset))), splat(-FULL / 2));
  }
  writeChannel(at, 0, i32(xOf(mean) + 0.5));
  if (texelBytes === channelBytes) return;
  writeChannel(at, 1, i32(yOf(mean) + 0.5));
  writeChannel(at, 2, i32(zOf(mean) + 0.5));
}

/** Fills the texels of one level that `known` has as 0, by way of the next level, which is built at `spare`. */
function fillFromMipmap(values: usize, known: usize, side: i32, spare: usize): void {
  if (side === 1) {
    if (!load<u8>(known)) storeMean(values, i32x4.splat(i32(FULL)), 1);
    return;
  }
  const half = (side + 1) >> 1;
  const halfKnown = spare + half * half * texelBytes;
  // A mean of two materials' colours would be the colour of neither.
  const most = kind === Kind.Id ? 1 : 4;
  for (let row = 0; row < half; row++) {
    for (let column = 0; column < half; column++) {
      let sum = i32x4.splat(0);
      let count = 0;
      for (let corner = 0; corner < 4 && count < most; corner++) {
        const at = min(2 * row + (corner >> 1), side - 1) * side + min(2 * column + (corner & 1), side - 1);
        if (!load<u8>(known + at)) continue;
        sum = i32x4.add(sum, channelsAt(values + usize(at) * texelBytes));
        count++;
      }
      if (count) inline.always(storeMean(spare + (row * half + column) * texelBytes, sum, count));
      store<u8>(halfKnown + row * half + column, count);
    }
  }
  fillFromMipmap(spare, halfKnown, half, halfKnown + half * half);
  for (let row = 0; row < side; row++) {
    for (let column = 0; column < side; column++) {
      const at = row * side + column;
      if (load<u8>(known + at)) continue;
      inline.always(
        copyTexel(values + usize(at) * texelBytes, spare + ((row >> 1) * half + (column >> 1)) * texelBytes),
      );
    }
  }
}

/** With no margin, only a map of directions is filled: black would be no direction. */
function fillRest(): void {
  if (kind === Kind.Normal || kind === Kind.Bent) {
    for (let at = 0; at < size * size; at++)
      if (!load<u8>(closeness + at)) inline.always(writeDirection(kind, at, FLAT));
  } else if (margin > 0 || isDirection(kind)) fillFromMipmap(texels, closeness, size, mipmaps);
}

export function startMargin(next: Kind): void {
  kind = next;
  texels = mapOf(next);
  texelBytes = channelsOf(next) * channelBytes;
  step = 0;
}

/** Called, once the tiles are finished, until it returns false. */
export function fillMargin(): bool {
  if (step < size) findCharts(step);
  if (step === 2 * size) fillRest();
  else if (margin > 0 && step < size) extendRow(step, step - 1);
  else if (margin > 0) extendRow(2 * size - 1 - step, 2 * size - step);
  return step++ < 2 * size;
}
