// Gives each texel that is marked as inside other geometry the shade of the nearest visible texel of its surface.
// Marked texels that no visible one leads to, such as those of a wholly hidden chart, keep what they were baked with.

import { corrects, size } from './job';
import { copyShade, isBaked } from './map';
import { shared } from './memory';
import {
  columnOf,
  continuesTo,
  placeInMap,
  rowOf,
  TILE_STRIDE,
  tileHeight,
  tileLeft,
  tileTop,
  tileWidth,
} from './tile';

/** Left, right, up and down: flipping the low bit gives the opposite side. */
const SIDE_COUNT: i32 = 4;
const INSIDE: i32 = 1 << SIDE_COUNT;
const TEXELS_PER_STEP: i32 = 16384;

const texelTotal = corrects ? size * size : 0;
/** A byte a texel: 0, or INSIDE and, until it is filled, a bit for each side on which its surface goes on. */
const marks = shared(texelTotal + 16, 1);
/** The texels that have been filled, nearest to the visible ones first. */
const queue = shared(texelTotal, 4);

let scanned = 0;
let queued = 0;
let served = 0;

function stepTo(side: i32, stride: i32): i32 {
  return (side < 2 ? 1 : stride) * ((side & 1) * 2 - 1);
}

/** What lies in the next tile is not known here, and is taken to be the same surface. */
function goesOn(texel: i32, side: i32): bool {
  const place = side < 2 ? columnOf(texel) : rowOf(texel);
  const next = place + stepTo(side, 1);
  if (u32(next) >= u32(side < 2 ? tileWidth : tileHeight))
    return u32((side < 2 ? tileLeft : tileTop) + next) < u32(size);
  return continuesTo(texel, texel + stepTo(side, TILE_STRIDE));
}

/** Takes the number of a texel in the tile in hand, which must still be rasterised. */
export function markInside(texel: i32): void {
  const columnSides = i32(inline.always(goesOn(texel, 0))) | (i32(inline.always(goesOn(texel, 1))) << 1);
  const rowSides = i32(inline.always(goesOn(texel, 2))) | (i32(inline.always(goesOn(texel, 3))) << 1);
  store<u8>(marks + placeInMap(texel), INSIDE | columnSides | (rowSides << 2));
}

function fill(at: i32, from: i32): void {
  copyShade(at, from);
  store<u8>(marks + at, INSIDE);
  store<i32>(queue + usize(queued++) * 4, at);
}

function fillIfBesideVisible(at: i32): void {
  for (let sides = i32(load<u8>(marks + at)) & ~INSIDE; sides !== 0; sides &= sides - 1) {
    const neighbour = at + stepTo(ctz(sides), size);
    if (load<u8>(marks + neighbour) || !isBaked(neighbour)) continue;
    fill(at, neighbour);
    return;
  }
}

function fillAround(at: i32): void {
  for (let side = 0; side < SIDE_COUNT; side++) {
    const neighbour = at - stepTo(side, size);
    if (u32(neighbour) < u32(texelTotal) && (i32(load<u8>(marks + neighbour)) >> side) & 1) fill(neighbour, at);
  }
}

/** Called on one lane, once the tiles are baked, until it returns false. */
export function fillInside(): bool {
  if (scanned < texelTotal) {
    for (const end = min(scanned + TEXELS_PER_STEP, texelTotal); scanned < end; scanned += 16) {
      let marked = i8x16.bitmask(i8x16.gt_u(v128.load(marks + scanned), i8x16.splat(i8(INSIDE))));
      for (; marked !== 0; marked &= marked - 1) fillIfBesideVisible(scanned + ctz(marked));
    }
    return true;
  }
  for (const end = served + TEXELS_PER_STEP; served < min(queued, end); served++) {
    fillAround(load<i32>(queue + usize(served) * 4));
  }
  return served < queued;
}
