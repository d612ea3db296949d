// Finds the point and normal of the surface under each texel of one square tile of the map.

import { bandEntryCount, corrects, size, tileSide, uOrigin, vOrigin } from './job';
import { perLane, shared } from './memory';
import { normalOf, planeOf, positionOf, uOf, vertexOf, vOf } from './mesh';
import { dot, lengthOf, minus, plus, scaled, splat, withW, wOf } from './simd';

export const tilesAcross = (size + tileSide - 1) / tileSide;

/** Filled by the host: see ../bands.ts. */
export const bandStarts = shared(tilesAcross + 1, 4);
export const bandEntries = shared(bandEntryCount, 8);

@unmanaged
export class Texel {
  /** Where its rays start. Its w is the length of the texel's longer side on the surface. */
  origin: v128;
  normal: v128;
  /** The normal of its triangle, on the side of `normal`. */
  face: v128;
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

/** Rays start this far off the surface. */
const LIFT: f32 = 1e-5;
/** A narrower triangle, such as one at a pole that rounding has left open, faces nowhere in particular. */
const LEAST_WIDTH: f32 = 3e-7;
/** A point with less than this share of some corner is near an edge. */
const EDGE_SHARE: f32 = 0.001;
/** A centre on an edge belongs to the first triangle to claim it, whichever way the sums round. */
const EDGE_TOLERANCE: f64 = 1e-9;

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

/** A triangle in the tile's coordinates, in which texel centres are whole numbers. */
@unmanaged
export class MappedTriangle {
  position: v128;
  toB: v128;
  toC: v128;
  normalA: v128;
  normalB: v128;
  normalC: v128;
  faceNormal: v128;
  /** The first corner, and the steps from it to the other two. */
  x: f64;
  y: f64;
  bx: f64;
  by: f64;
  cx: f64;
  cy: f64;
  /** Signed, and doubled. */
  area: f64;
  triangle: i32;
  texelLength: f32;

  /** Returns false if the triangle has no area on the map. */
  map(triangle: i32): bool {
    const a = vertexOf(triangle, 0);
    const b = vertexOf(triangle, 1);
    const c = vertexOf(triangle, 2);
    this.triangle = triangle;
    this.x = (uOf(a) - uOrigin) * size - 0.5 - tileLeft;
    this.y = (1 - (vOf(a) - vOrigin)) * size - 0.5 - tileTop;
    this.bx = (uOf(b) - uOf(a)) * size;
    this.by = (vOf(a) - vOf(b)) * size;
    this.cx = (uOf(c) - uOf(a)) * size;
    this.cy = (vOf(a) - vOf(c)) * size;
    this.area = this.bx * this.cy - this.cx * this.by;
    this.texelLength = -1;
    return this.area !== 0;
  }

  /** Reads the surface, which most small triangles never need. Returns false if it has no area. */
  hasSurface(): bool {
    if (this.texelLength >= 0) return wOf(this.faceNormal) > 0;
    const a = positionOf(vertexOf(this.triangle, 0));
    const b = positionOf(vertexOf(this.triangle, 1));
    const c = positionOf(vertexOf(this.triangle, 2));
    this.position = a;
    this.toB = minus(b, a);
    this.toC = minus(c, a);
    this.normalA = normalOf(vertexOf(this.triangle, 0));
    this.normalB = normalOf(vertexOf(this.triangle, 1));
    this.normalC = normalOf(vertexOf(this.triangle, 2));
    this.faceNormal = planeOf(a, b, c, a);
    const length = max(lengthOf(this.toB), lengthOf(this.toC));
    if (corrects && wOf(this.faceNormal) * 2 < LEAST_WIDTH * length) this.faceNormal = splat(0);
    const across = minus(scaled(this.toB, f32(this.cy)), scaled(this.toC, f32(this.by)));
    const down = minus(scaled(this.toC, f32(this.bx)), scaled(this.toB, f32(this.cx)));
    this.texelLength = f32(max(lengthOf(across), lengthOf(down)) / abs(this.area));
    return wOf(this.faceNormal) > 0;
  }

  /** A point on an edge lies in the plane of the next face too, and would see both sides of it. */
  inset(point: v128): v128 {
    const inwards = minus(plus(this.position, scaled(plus(this.toB, this.toC), 1.0 / 3)), point);
    return plus(point, scaled(inwards, min<f32>(0.5, (4 * LIFT) / lengthOf(inwards))));
  }

  /** Gives a texel the point with these shares of the second and third corners. */
  @inline
  sample(texel: Texel, b: f32, c: f32): void {
    const blend = plus(scaled(this.normalA, 1 - b - c), plus(scaled(this.normalB, b), scaled(this.normalC, c)));
    const length = lengthOf(blend);
    const normal = length > 1e-6 ? scaled(blend, 1 / length) : withW(this.faceNormal, 0);
    let point = plus(this.position, plus(scaled(this.toB, b), scaled(this.toC, c)));
    if (corrects && i32(b < EDGE_SHARE) | i32(c < EDGE_SHARE) | i32(b + c > 1 - EDGE_SHARE)) point = this.inset(point);
    const face = scaled(this.faceNormal, copysign<f32>(1, dot(this.faceNormal, normal)));
    texel.origin = withW(plus(point, scaled(face, LIFT)), this.texelLength);
    texel.face = face;
    texel.normal = normal;
  }
}

const mapped = changetype<MappedTriangle>(perLane(1, offsetof<MappedTriangle>()));

// The part of a row that is inside the triangle.
let spanStart: f64 = 0;
let spanEnd: f64 = 0;

/** Keeps the columns x at which `share + x * slope` is not negative. */
function clipSpan(share: f64, slope: f64): void {
  const slack = share + EDGE_TOLERANCE;
  if (slope === 0) {
    if (slack < 0) spanEnd = -1;
    return;
  }
  const crossing = -slack / slope;
  if (slope > 0 && crossing > spanStart) spanStart = crossing;
  if (slope < 0 && crossing < spanEnd) spanEnd = crossing;
}

function coverCentres(triangle: MappedTriangle): void {
  const top = i32(max<f64>(0, ceil(triangle.y + min<f64>(0, min(triangle.by, triangle.cy)))));
  const bottom = i32(min<f64>(tileHeight - 1, floor(triangle.y + max<f64>(0, max(triangle.by, triangle.cy)))));
  const bSlope = triangle.cy / triangle.area;
  const cSlope = -triangle.by / triangle.area;
  for (let row = top; row <= bottom; row++) {
    const b = (-triangle.cx * (row - triangle.y)) / triangle.area - triangle.x * bSlope;
    const c = (triangle.bx * (row - triangle.y)) / triangle.area - triangle.x * cSlope;
    spanStart = 0;
    spanEnd = tileWidth - 1;
    clipSpan(b, bSlope);
    clipSpan(c, cSlope);
    clipSpan(1 - b - c, -bSlope - cSlope);
    for (let column = ceil(spanStart); column <= spanEnd; column++) {
      const texel = row * TILE_STRIDE + i32(column);
      if (coverOf(texel) !== Cover.None) continue;
      if (!triangle.hasSurface()) return;
      setCover(texel, Cover.Centre);
      triangle.sample(texelAt(texel), f32(b + column * bSlope), f32(c + column * cSlope));
    }
  }
}

/** Steps through the triangles that may touch the tile: start with `firstEntry`, and stop at -1. */
export function nextEntry(previous: i32): i32 {
  const column = tileLeft / tileSide;
  const end = load<i32>(bandStarts + (tileTop / tileSide) * 4, 4);
  for (let entry = previous + 1; entry < end; entry++) {
    const at = bandEntries + usize(entry) * 8;
    if (column >= i32(load<u16>(at, 4)) && column <= i32(load<u16>(at, 6)) && mapped.map(load<i32>(at))) return entry;
  }
  return -1;
}

export function firstEntry(): i32 {
  return nextEntry(load<i32>(bandStarts + (tileTop / tileSide) * 4) - 1);
}

/** The triangle of the entry last stepped to. */
export function currentTriangle(): MappedTriangle {
  return mapped;
}

export function takeTileInHand(tile: i32): void {
  tileLeft = (tile % tilesAcross) * tileSide;
  tileTop = (tile / tilesAcross) * tileSide;
  tileWidth = min(tileSide, size - tileLeft);
  tileHeight = min(tileSide, size - tileTop);
}

export function rasteriseTile(): void {
  memory.fill(covers, u8(Cover.None), TILE_STRIDE * tileSide);
  for (let entry = firstEntry(); entry >= 0; entry = nextEntry(entry)) coverCentres(mapped);
}

/** Whether two texels that are neighbours on the map are neighbours on the model too. */
export function areAdjacent(a: Texel, b: Texel): bool {
  const step = minus(a.origin, b.origin);
  const reach = wOf(a.origin) + wOf(b.origin);
  return dot(step, step) <= reach * reach;
}

/** Whether they also face much the same way, so that they can share a cell. */
export function areJoined(a: Texel, b: Texel): bool {
  return inline.always(areAdjacent(a, b)) && dot(a.normal, b.normal) > 0.85 && (!corrects || dot(a.face, b.face) > 0.8);
}
