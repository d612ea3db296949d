// Packs the covered texels for the GPU a slice at a time, and writes the answers into the map. One thread does both.

import { corrects, tileSide } from './job';
import { writeShade } from './map';
import { shared } from './memory';
import { rasteriseTile } from './rasterise';
import { xOf, yOf, zOf } from './simd';
import { Cover, coverOf, placeInMap, takeTileInHand, texelAt, TILE_STRIDE, tileCount } from './tile';

export const SLICE_CAPACITY: i32 = 1 << 17;

/** As in ../gpu/trace.wgsl. */
const SPOT_BYTES: i32 = 20;

export const spots = shared(SLICE_CAPACITY, SPOT_BYTES);
/** Where each spot is in the map. */
export const places = shared(SLICE_CAPACITY, 4);
/** The rays that count for each spot and those of them that are open, in the high and low 16 bits. */
export const tallies = shared(SLICE_CAPACITY, 4);

/** A prime above any `tilesAcross`. Tiles are taken this far apart, so that one slice costs much like the next. */
const TILE_LEAP: i32 = 7919;
const NORMAL_STEPS: f32 = 8191;

const tileArea = tileSide * tileSide;
/** Runs through the texels of each tile in Z order, which makes the 64 texels of a workgroup a square. */
let cursor = 0;

function evenBits(bits: i32): i32 {
  const pairs = ((bits & 0x555) | ((bits & 0x555) >> 1)) & 0x333;
  const fours = (pairs | (pairs >> 2)) & 0x30f;
  return (fours | (fours >> 4)) & 0x3f;
}

/** 14 bits for each coordinate on an unfolded octahedron. */
function packNormal(normal: v128): i32 {
  const scale: f32 = 1 / (abs(xOf(normal)) + abs(yOf(normal)) + abs(zOf(normal)));
  const x = xOf(normal) * scale;
  const y = yOf(normal) * scale;
  const fold = max<f32>(-zOf(normal) * scale, 0);
  const u = i32(nearest((x + copysign(fold, x)) * NORMAL_STEPS));
  const v = i32(nearest((y + copysign(fold, y)) * NORMAL_STEPS));
  return (u & 0x3fff) | ((v & 0x3fff) << 14);
}

function startTile(turn: i32): void {
  takeTileInHand((turn * TILE_LEAP) % tileCount);
  rasteriseTile();
}

/** Fills `spots` and `places` with the next covered texels, and returns how many: `most`, until they run out. */
export function gatherSlice(most: i32): i32 {
  let count = 0;
  for (; count < most && cursor < tileCount * tileArea; cursor++) {
    const inTile = cursor & (tileArea - 1);
    if (inTile === 0) startTile(cursor / tileArea);
    const number = evenBits(inTile >> 1) * TILE_STRIDE + evenBits(inTile);
    if (coverOf(number) === Cover.None) continue;
    const texel = texelAt(number);
    const spot = spots + count * SPOT_BYTES;
    const normal = packNormal(texel.normal);
    v128.store(spot, i32x4.replace_lane(texel.origin, 3, normal | (inTile << 28)));
    store<i32>(spot, corrects ? packNormal(texel.face) : normal, 16);
    store<i32>(places + count * 4, placeInMap(number));
    count++;
  }
  return count;
}

/** From 0 to 1. */
export function gatheredShare(): f64 {
  return f64(cursor) / (tileCount * tileArea);
}

/** The host has put the slice's `places` back, beside its `tallies`. A texel with no sky is open. */
export function storeSlice(count: i32): void {
  for (let index = 0; index < count; index++) {
    const tally = load<i32>(tallies + index * 4);
    writeShade(load<i32>(places + index * 4), tally ? f32(tally & 0xffff) / f32(tally >> 16) : 1);
  }
}
