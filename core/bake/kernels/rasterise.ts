// Lays the triangles that may touch the tile in hand over its texels.

import { bandEntryCount, margin, tileSide } from './job';
import { MappedTriangle } from './mapped-triangle';
import { perLane, shared } from './memory';
import { coverSliver } from './slivers';
import {
  clearCovers,
  Cover,
  coverOf,
  setCover,
  texelAt,
  TILE_STRIDE,
  tileHeight,
  tileLeft,
  tilesAcross,
  tileTop,
  tileWidth,
} from './tile';

/** Filled by the host: see ../bands.ts. */
export const bandStarts = shared(tilesAcross + 1, 4);
export const bandEntries = shared(bandEntryCount, 8);

const mapped = changetype<MappedTriangle>(perLane(1, offsetof<MappedTriangle>()));

/** A centre on an edge belongs to the first triangle to claim it, whichever way the sums round. */
const EDGE_TOLERANCE: f64 = 1e-9;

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

/** Puts the next triangle that may touch the tile in `mapped`, and returns its entry. There are no more at -1. */
function nextEntry(previous: i32): i32 {
  const column = tileLeft / tileSide;
  const end = load<i32>(bandStarts + (tileTop / tileSide) * 4, 4);
  for (let entry = previous + 1; entry < end; entry++) {
    const at = bandEntries + usize(entry) * 8;
    if (column >= i32(load<u16>(at, 4)) && column <= i32(load<u16>(at, 6)) && mapped.map(load<i32>(at))) return entry;
  }
  return -1;
}

function firstEntry(): i32 {
  return nextEntry(load<i32>(bandStarts + (tileTop / tileSide) * 4) - 1);
}

export function rasteriseTile(): void {
  clearCovers();
  for (let entry = firstEntry(); entry >= 0; entry = nextEntry(entry)) coverCentres(mapped);
  if (margin === 0) return;
  for (let entry = firstEntry(); entry >= 0; entry = nextEntry(entry)) coverSliver(mapped);
}
