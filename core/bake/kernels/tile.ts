// The tile of the map that a thread has in hand, and the point and normal of the surface under each of its texels.

import { corrects, size, tileSide } from './job';
import { perLane } from './memory';
import { dot, minus, wOf } from './simd';

export const tilesAcross = (size + tileSide - 1) / tileSide;
export const tileCount = tilesAcross * tilesAcross;

@unmanaged
export class Texel {
  /** Where its rays start. Its w is the length of the texel's longer side on the surface. */
  origin: v128;
  normal: v128;
  /** The normal of its triangle, on the side of `normal`. */
  face: v128;
  /** Its triangle of the low model, and its shares of the second and third corners. */
  triangle: i32;
  b: f32;
  c: f32;
  /** Fills the cache line. */
  spare: i32;
}

/** A texel's number is its row in the tile times this, plus its column. A spare row and column stay empty. */
export const TILE_STRIDE: i32 = 128;
export const MAX_TILE_TEXELS: i32 = 64 * 64;

export enum Cover {
  None,
  Centre,
  /** No triangle holds the centre, but a thin one passes through. */
  Sliver,
  /** Handed to a cell. */
  Taken,
}

const texels = perLane(TILE_STRIDE * tileSide, offsetof<Texel>());
const COVER_PADDING: i32 = TILE_STRIDE + 1;
const covers = perLane(TILE_STRIDE * tileSide + 2 * COVER_PADDING, 1) + COVER_PADDING;

export let tileLeft = 0;
export let tileTop = 0;
export let tileWidth = 0;
export let tileHeight = 0;

export function texelAt(texel: i32): Texel {
  return changetype<Texel>(texels + texel * offsetof<Texel>());
}

export function coverOf(texel: i32): Cover {
  return load<u8>(covers + texel);
}

export function setCover(texel: i32, cover: Cover): void {
  store<u8>(covers + texel, cover);
}

export function columnOf(texel: i32): i32 {
  return texel & (TILE_STRIDE - 1);
}

export function rowOf(texel: i32): i32 {
  return texel >> ctz(TILE_STRIDE);
}

/** Counts texels from the start of the map. */
export function placeInMap(texel: i32): i32 {
  return (tileTop + rowOf(texel)) * size + tileLeft + columnOf(texel);
}

export function takeTileInHand(tile: i32): void {
  tileLeft = (tile % tilesAcross) * tileSide;
  tileTop = (tile / tilesAcross) * tileSide;
  tileWidth = min(tileSide, size - tileLeft);
  tileHeight = min(tileSide, size - tileTop);
}

export function clearCovers(): void {
  memory.fill(covers, u8(Cover.None), TILE_STRIDE * tileSide);
}

/** Whether two texels that are neighbours on the map are neighbours on the model too. */
export function areAdjacent(a: Texel, b: Texel): bool {
  const step = minus(a.origin, b.origin);
  const reach = wOf(a.origin) + wOf(b.origin);
  return dot(step, step) <= reach * reach;
}

/** Whether the surface goes on from a covered texel of the tile to the next. */
export function continuesTo(texel: i32, next: i32): bool {
  return coverOf(next) !== Cover.None && inline.always(areAdjacent(texelAt(texel), texelAt(next)));
}

/** Whether two texels are adjacent and face much the same way, so that they can share a cell. */
export function areJoined(a: Texel, b: Texel): bool {
  return inline.always(areAdjacent(a, b)) && dot(a.normal, b.normal) > 0.85 && (!corrects || dot(a.face, b.face) > 0.8);
}
