// Takes the grain out of a baked tile, and the faint blocks that come from the texels of a cell sharing their noise.
//
// At each of a few scales, along rows and then columns, a texel is compared with the cubic through four neighbours.
// It moves towards that curve only if the gap is small enough to be noise, so gradients and contact shadows stay.

import { noise, size, tileSide } from './job';
import { shadeAt, writeResult } from './map';
import { perLane } from './memory';
import { minus, plus, scaled, splat, times } from './simd';
import { tileHeight, tileLeft, tileTop, tileWidth } from './tile';

const SCALE_COUNT: i32 = 3;
/** The largest detail that is touched at the finest scale. A texel moves by under 0.3 of it. */
const FINEST_LIMIT: f32 = 2.3 * noise;
/** Each scale leaves less noise for the next. */
const LIMIT_RATIO: f32 = 0.55;

/** How far the filters reach together. */
const APRON: i32 = 2 * ((1 << SCALE_COUNT) - 1);
const SIDE: i32 = tileSide + 2 * APRON;
const ROW_BYTES: i32 = SIDE * 4;

/** The tile and its apron, twice, for the filters to go back and forth between. NaN where nothing is baked. */
const surroundings = perLane(SIDE * SIDE, 4);
const spare = perLane(SIDE * SIDE, 4);

function placeOf(column: i32, row: i32): usize {
  return surroundings + (row - tileTop + APRON) * ROW_BYTES + (column - tileLeft + APRON) * 4;
}

function readSurroundings(): void {
  memory.fill(surroundings, 0xff, SIDE * ROW_BYTES);
  const left = max(tileLeft - APRON, 0);
  const right = min(tileLeft + tileWidth + APRON, size);
  for (let row = max(tileTop - APRON, 0); row < min(tileTop + tileHeight + APRON, size); row++) {
    for (let column = left, at = placeOf(left, row); column < right; column++, at += 4) {
      store<f32>(at, inline.always(shadeAt(row * size + column)));
    }
  }
}

/** Neighbours are `step` bytes apart. What it gets wrong at the edges stays within the apron. */
function smooth(to: usize, from: usize, step: i32, limit: f32): void {
  const one = splat(1);
  const zero = splat(0);
  const perLimit = splat(1 / limit);
  for (let offset = 2 * step; offset < SIDE * ROW_BYTES - 2 * step; offset += 16) {
    const at = from + offset;
    const own = v128.load(at);
    const inner = plus(v128.load(at - step), v128.load(at + step));
    const outer = plus(v128.load(at - 2 * step), v128.load(at + 2 * step));
    const detail = plus(minus(scaled(own, 6.0 / 16), scaled(inner, 4.0 / 16)), scaled(outer, 1.0 / 16));
    const share = times(detail, perLimit);
    const doubt = minus(one, times(share, share));
    const isGrey = v128.and(f32x4.gt(own, zero), f32x4.lt(own, one));
    const isNoise = v128.and(f32x4.gt(doubt, zero), isGrey);
    v128.store(to + offset, minus(own, v128.and(times(detail, times(doubt, doubt)), isNoise)));
  }
}

/** Writes the result for the tile in hand. All the tiles must have been baked. */
export function denoiseTile(): void {
  readSurroundings();
  for (let scale = 0, limit = FINEST_LIMIT; scale < SCALE_COUNT; scale++, limit *= LIMIT_RATIO) {
    smooth(spare, surroundings, 4 << scale, limit);
    smooth(surroundings, spare, ROW_BYTES << scale, limit);
  }
  for (let row = tileTop; row < tileTop + tileHeight; row++) {
    for (let column = tileLeft, at = placeOf(column, row); column < tileLeft + tileWidth; column++, at += 4) {
      if (!isNaN(load<f32>(at))) inline.always(writeResult(row * size + column, load<f32>(at)));
    }
  }
}
