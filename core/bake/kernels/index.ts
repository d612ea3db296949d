// The entry point. Every thread has its own instance over one shared memory, and calls `work` until it returns false.

// This one reserves its memory first.
export { keptBytes } from './kept';

import { prepareMoments } from './bent';
import { findPatches, nextCell } from './cells';
import { denoiseTile } from './denoise';
import { detailTile } from './detail';
import { CURVED_SET, FLAT_SET, prepareCurvedSet, prepareFlatSet } from './directions';
import { forgetFrame } from './frame';
import { findInsideTexels } from './inside';
import { fillInside } from './inside-fill';
import { corrects, isTreeKept, kinds, thread } from './job';
import { bakes, isDetailed, isShaded, Kind, needsTree } from './kinds';
import { fillMargin, marginThreadCount, startMargin } from './margin';
import { shared } from './memory';
import { preparePacking } from './packing';
import { rasteriseTile } from './rasterise';
import { shadeCell } from './shade';
import { castThickness, finishThickness } from './thickness';
import { takeTileInHand, tileCount } from './tile';
import { growTree, isTreeBuilt, startTree } from './tree-build';

export { gatherSlice, gatheredShare, places, SLICE_CAPACITY, spots, storeSlice, tallies } from './gpu-slices';
export { facetCount, facetSurfaces, firstFacet, firstNode, measureTree, nodeCount } from './gpu-tree';
export { creases, creaseStarts } from './curvature';
export { boxMapping } from './detail';
export { coverage, mapOf } from './map';
export { reach, survey } from './project';
export { aims, lowGroups, lowIndices, lowNormals, lowPositions, skyNormals, tangents, uvs } from './receivers';
export {
  bumpParts,
  colourTexels,
  linearValues,
  partNumbers,
  signedValues,
  sourceColours,
  sourceNormals,
  sourceParts,
  sourceTangents,
  sourceUvs,
} from './source';
export { bytesNeeded } from './memory';
export { indices, positions } from './mesh';
export { bandEntries, bandStarts } from './rasterise';
export { blurs, cutouts, maskTexels, materialWords } from './materials';

const CHORE_COUNT: i32 = 3;
const IDLE_NANOSECONDS: i64 = 200_000;

const choresTaken = shared(1, 4);
const choresDone = shared(1, 4);
const tilesTaken = shared(1, 4);
const tilesBaked = shared(1, 4);
const isShadedByGpu = shared(1, 4);
const isInsideFilled = shared(1, 4);
const finishesTaken = shared(1, 4);
const tilesFinished = shared(1, 4);
const mapsTaken = shared(1, 4);
const mapsDone = shared(1, 4);
const alwaysZero = shared(1, 4);

let isPrepared = false;
let hasTile = false;
let hasMap = false;
let isThicknessRough = false;

/** Takes the next of `count` things, or returns -1. */
function claim(counter: usize, count: i32): i32 {
  if (atomic.load<i32>(counter) >= count) return -1;
  const index = atomic.add<i32>(counter, 1);
  return index < count ? index : -1;
}

function waitForOtherLanes(): void {
  atomic.wait<i32>(alwaysZero, 0, IDLE_NANOSECONDS);
}

function doChore(chore: i32): void {
  if (chore === 0) {
    if (needsTree && !isTreeKept) startTree();
  } else if (isShaded) {
    if (chore === 1) prepareFlatSet();
    else prepareCurvedSet();
    if (bakes(Kind.Bent)) prepareMoments(chore === 1 ? FLAT_SET : CURVED_SET);
  }
}

function prepare(): void {
  const chore = claim(choresTaken, CHORE_COUNT);
  if (chore >= 0) {
    doChore(chore);
    atomic.add<i32>(choresDone, 1);
  } else if (!growTree()) {
    isPrepared = atomic.load<i32>(choresDone) === CHORE_COUNT && isTreeBuilt();
    if (isPrepared) preparePacking();
    else waitForOtherLanes();
  }
}

function startTile(tile: i32): void {
  takeTileInHand(tile);
  rasteriseTile();
  if (isDetailed) detailTile();
  if (bakes(Kind.Thickness)) castThickness();
  if (isShaded) findPatches();
  forgetFrame();
  hasTile = true;
}

function continueTile(): void {
  hasTile = nextCell();
  if (!hasTile) atomic.add<i32>(tilesBaked, 1);
  else if ((load<i32>(isShadedByGpu) || shadeCell()) && corrects && bakes(Kind.Ao)) findInsideTexels();
}

function finishTile(tile: i32): void {
  takeTileInHand(tile);
  if (bakes(Kind.Ao)) denoiseTile();
  atomic.add<i32>(tilesFinished, 1);
}

/** Every tile is taken twice: to bake it and, once its neighbours are there too, to finish it. */
function takeTile(): void {
  const isBaked = atomic.load<i32>(isInsideFilled) !== 0;
  const tile = claim(isBaked ? finishesTaken : tilesTaken, tileCount);
  if (tile < 0) waitForOtherLanes();
  else if (isBaked) finishTile(tile);
  else startTile(tile);
}

/** Between the two, the first thread fills the texels that are inside other geometry. */
function isTimeToFill(): bool {
  return thread === 0 && atomic.load<i32>(tilesBaked) === tileCount && !atomic.load<i32>(isInsideFilled);
}

/** The last step, in which each map gets its margin. Thickness has the most to do, and is among the last kinds. */
function takeMap(): void {
  const turn = claim(mapsTaken, Kind.Count);
  const kind = Kind.Count - 1 - turn;
  if (turn < 0) waitForOtherLanes();
  hasMap = turn >= 0 && bakes(kind);
  isThicknessRough = kind === Kind.Thickness;
  if (hasMap) startMargin(kind);
}

function continueMap(): void {
  if (isThicknessRough) isThicknessRough = finishThickness();
  else hasMap = fillMargin();
  if (!hasMap) atomic.add<i32>(mapsDone, 1);
}

/** Does a little of the bake. Returns false once this thread has no more to do; the first stays until all is done. */
export function work(): bool {
  if (!isPrepared) prepare();
  else if (hasTile) continueTile();
  else if (hasMap) continueMap();
  else if (isTimeToFill()) atomic.store<i32>(isInsideFilled, i32(!bakes(Kind.Ao) || !fillInside()));
  else if (atomic.load<i32>(tilesFinished) < tileCount) takeTile();
  else if (thread < marginThreadCount) takeMap();
  else return false;
  return atomic.load<i32>(mapsDone) < popcnt(kinds);
}

/** From 0 to 1. */
export function progress(): f64 {
  return f64(atomic.load<i32>(tilesBaked)) / tileCount;
}

/** Keeps every thread from baking tiles, because a GPU will or the reach is not known yet. Called before any thread works. */
export function reserveTiles(): void {
  atomic.store<i32>(tilesTaken, tileCount);
}

/** The threads bake the tiles afresh or, if the GPU has shaded them all, only look for what is inside other geometry. */
export function releaseTiles(areShaded: bool): void {
  atomic.store<i32>(isShadedByGpu, i32(areShaded));
  if (areShaded && !corrects) atomic.store<i32>(tilesBaked, tileCount);
  else atomic.store<i32>(tilesTaken, 0);
}

/** Like `work`, but returns false as soon as the tree is built. */
export function workOnTree(): bool {
  if (!isPrepared) prepare();
  return !isPrepared;
}
