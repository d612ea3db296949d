// Groups the texels of a tile into cells: small patches of one surface, which can share most of their work.

import { cellSide } from './job';
import { perLane } from './memory';
import {
  areJoined,
  columnOf,
  Cover,
  coverOf,
  MAX_TILE_TEXELS,
  rowOf,
  setCover,
  texelAt,
  TILE_STRIDE,
  tileHeight,
  tileWidth,
} from './tile';

/** The tile's covered texels. A cell is a run of this list. */
const order = perLane(MAX_TILE_TEXELS, 2);
/** A stack of the runs that are still to be baked: a first place and a count. */
const waiting = perLane(MAX_TILE_TEXELS, 4);
let waitingCount = 0;
let first = 0;

// The cell in hand, and its bounds in the tile.
export let texelCount = 0;
export let cellLeft = 0;
export let cellTop = 0;
export let cellWidth = 0;
export let cellHeight = 0;

/** The tile's number for a texel of the cell in hand. */
export function memberAt(index: i32): i32 {
  return load<u16>(order + (first + index) * 2);
}

function setMember(index: i32, texel: i32): void {
  store<u16>(order + (first + index) * 2, texel);
}

function postpone(start: i32, count: i32): void {
  store<u16>(waiting + waitingCount * 4, start);
  store<u16>(waiting + waitingCount++ * 4, count, 2);
}

function isFree(texel: i32): bool {
  return coverOf(texel) === Cover.Centre || coverOf(texel) === Cover.Sliver;
}

function take(texel: i32): void {
  setCover(texel, Cover.Taken);
  setMember(texelCount++, texel);
}

function takeIfJoined(texel: i32, neighbour: i32): void {
  if (isFree(neighbour) && areJoined(texelAt(texel), texelAt(neighbour))) take(neighbour);
}

/** Makes one run of each connected surface. Charts play no part, so a faceted or unwelded mesh is as quick as any. */
export function findPatches(): void {
  first = 0;
  for (let row = 0; row < tileHeight; row++) {
    for (let seed = row * TILE_STRIDE; seed < row * TILE_STRIDE + tileWidth; seed++) {
      if (!isFree(seed)) continue;
      texelCount = 0;
      take(seed);
      for (let index = 0; index < texelCount; index++) {
        const texel = memberAt(index);
        inline.always(takeIfJoined(texel, texel + 1));
        inline.always(takeIfJoined(texel, texel - 1));
        inline.always(takeIfJoined(texel, texel + TILE_STRIDE));
        inline.always(takeIfJoined(texel, texel - TILE_STRIDE));
      }
      postpone(first, texelCount);
      first += texelCount;
    }
  }
}

function measureCell(): void {
  let left = TILE_STRIDE;
  let right = 0;
  let lowest = i32.MAX_VALUE;
  let highest = 0;
  for (let index = 0; index < texelCount; index++) {
    const texel = memberAt(index);
    left = min(left, columnOf(texel));
    right = max(right, columnOf(texel));
    lowest = min(lowest, texel);
    highest = max(highest, texel);
  }
  cellLeft = left;
  cellTop = rowOf(lowest);
  cellWidth = right - left + 1;
  cellHeight = rowOf(highest) - cellTop + 1;
}

/** Cuts the cell in hand across its longer side, so that the final cells come out even, and puts both parts back. */
export function splitCell(): void {
  const isWide = cellWidth >= cellHeight;
  const length = max(cellWidth, cellHeight);
  const pieces = max(2, (length + cellSide - 1) / cellSide);
  const cut = (isWide ? cellLeft : cellTop) + (length * (pieces >> 1)) / pieces;
  let lowerCount = 0;
  for (let index = 0; index < texelCount; index++) {
    const texel = memberAt(index);
    setMember(index, memberAt(lowerCount));
    setMember(lowerCount, texel);
    lowerCount += i32((isWide ? columnOf(texel) : rowOf(texel)) < cut);
  }
  postpone(first + lowerCount, texelCount - lowerCount);
  postpone(first, lowerCount);
}

/** Takes the next cell in hand. Returns false when the tile has no more. */
export function nextCell(): bool {
  while (waitingCount > 0) {
    first = load<u16>(waiting + --waitingCount * 4);
    texelCount = load<u16>(waiting + waitingCount * 4, 2);
    measureCell();
    if (max(cellWidth, cellHeight) <= cellSide) return true;
    splitCell();
  }
  return false;
}

/** The index of the texel that lies farthest along a diagonal of the map, towards one of four corners. */
export function cornerOfCell(corner: i32): i32 {
  const right = (corner & 1) * 2 - 1;
  const down = (corner & 2) - 1;
  let chosen = 0;
  let farthest = i32.MIN_VALUE;
  for (let index = 0; index < texelCount; index++) {
    const reach = right * columnOf(memberAt(index)) + down * rowOf(memberAt(index));
    chosen = select(index, chosen, reach > farthest);
    farthest = max(farthest, reach);
  }
  return chosen;
}
