// Bakes one cell: near facets for every texel, far ones for the probes, and the two put together.

import { alignment, enterFrame, isFlat, measureShape, radius, skyOf, texelViewers } from './cell-shape';
import { memberAt, splitCell, texelCount } from './cells';
import { byteSums } from './directions';
import { hideBehindFar } from './far';
import { cellSide, directionCount, maxDistance, nearBudget, nearReach, passCount, t6, t9, t10 } from './job';
import { writeTexel } from './map';
import { clearMask, copyMask, countCommon, isEmpty, MASK_BYTES, subtract, unite } from './mask';
import { perLane } from './memory';
import { clearNear, gatherNear, hideBehindNear, MAX_NEAR_FACETS } from './near';
import { chooseProbes, isAllProbes, PROBE_COUNT, probeAt, probeOpenings, weightsOf } from './probes';
import { dot, plus, splat, sumOfLanes, times } from './simd';
import { columnOf, rowOf, tileLeft, tileTop } from './tile';

/** The curved set of directions serves normals whose cosine to the cell's is at least this. */
const LEAST_ALIGNMENT: f32 = t6;

const sums = perLane(cellSide * cellSide, 4);
/** The directions that some texel needs and that are closed for every probe. */
const unprobed = perLane(1, MASK_BYTES);
/** For each probe, the directions that it looked along. */
const probed = perLane(PROBE_COUNT, MASK_BYTES);

function nearOpeningsOf(index: i32): usize {
  return texelViewers.openings(index);
}

function probedBy(probe: i32): usize {
  return probed + probe * MASK_BYTES;
}

/**
 * A probe says nothing useful about a direction that a near facet closes for it: a wall may be near for its lower half
 * and far for its upper, and would leak along the join. It takes the answer of a probe that could see instead.
 */
function borrowFromNeighbours(): void {
  for (let at = 0; at < MASK_BYTES; at += 16) {
    for (let probe = 0; probe < PROBE_COUNT; probe++) {
      let open = v128.load(probeOpenings(probe) + at);
      let known = v128.load(probedBy(probe) + at);
      for (let step = 1; step < PROBE_COUNT; step++) {
        const otherKnows = v128.load(probedBy(probe ^ step) + at);
        open = v128.bitselect(v128.load(probeOpenings(probe ^ step) + at), open, v128.andnot(otherKnows, known));
        known = v128.or(known, otherKnows);
      }
      v128.store(probeOpenings(probe) + at, open);
    }
  }
}

function findFarOpenings(isAnythingFar: bool): void {
  copyMask(unprobed, texelViewers.anyOpen());
  for (let probe = 0; probe < PROBE_COUNT; probe++) subtract(unprobed, unprobed, nearOpeningsOf(probeAt(probe)));
  for (let probe = 0; probe < PROBE_COUNT; probe++) {
    unite(probedBy(probe), nearOpeningsOf(probeAt(probe)), unprobed);
    if (probe >= texelCount) clearMask(probedBy(probe));
    copyMask(probeOpenings(probe), probedBy(probe));
  }
  if (isAnythingFar) hideBehindFar();
  borrowFromNeighbours();
}

const doubtful = perLane(1, MASK_BYTES);

function isAnyTexelCutOff(): bool {
  for (let at = 0; at < MASK_BYTES; at += 16) {
    let any = i32x4.splat(0);
    let all = v128.not(v128.load(unprobed + at));
    for (let probe = 0; probe < PROBE_COUNT; probe++) {
      any = v128.or(any, v128.load(probeOpenings(probe) + at));
      all = v128.and(all, v128.load(probeOpenings(probe) + at));
    }
    v128.store(doubtful + at, v128.andnot(any, all));
  }
  const tolerated = i32(t10 * f32(directionCount));
  if (countCommon(doubtful, doubtful) <= tolerated) return false;
  for (let index = 0; index < texelCount; index++) {
    const open = nearOpeningsOf(index);
    if (countCommon(open, doubtful) <= tolerated) continue;
    const least = i32(t9 * f32(countCommon(open, open)));
    for (let probe = 0; probe < PROBE_COUNT; probe++) {
      const seen = nearOpeningsOf(probeAt(probe));
      if (countCommon(open, seen) < least && !isEmpty(seen)) return true;
    }
  }
  return false;
}

function flatOpenness(index: i32): f32 {
  const open = nearOpeningsOf(index);
  const counts = i32x4(
    inline.always(countCommon(open, probeOpenings(0))),
    inline.always(countCommon(open, probeOpenings(1))),
    inline.always(countCommon(open, probeOpenings(2))),
    inline.always(countCommon(open, probeOpenings(3))),
  );
  return sumOfLanes(times(f32x4.convert_i32x4_s(counts), weightsOf(index))) / f32(directionCount);
}

/** The sum of the weighted directions in the eight bytes of a mask from `at`. */
function sumOfWord(bits: u64, at: i32): v128 {
  let sum = splat(0);
  for (let sums = byteSums + at * 256 * 16; bits !== 0; bits >>= 8, sums += 256 * 16) {
    sum = plus(sum, v128.load(sums + usize(bits & 255) * 16));
  }
  return sum;
}

function curvedOpenness(index: i32): f32 {
  const normal = texelViewers.normal(index);
  const sky = skyOf(index);
  let agreed = splat(0);
  let whole = splat(0);
  let disputed0 = splat(0);
  let disputed1 = splat(0);
  let disputed2 = splat(0);
  let disputed3 = splat(0);
  for (let at = 0; at < MASK_BYTES; at += 8) {
    const near = load<u64>(nearOpeningsOf(index) + at);
    const open0 = near & load<u64>(probeOpenings(0) + at);
    const open1 = near & load<u64>(probeOpenings(1) + at);
    const open2 = near & load<u64>(probeOpenings(2) + at);
    const open3 = near & load<u64>(probeOpenings(3) + at);
    const openToAll = open0 & open1 & open2 & open3;
    whole = plus(whole, sumOfWord(load<u64>(sky + at), at));
    agreed = plus(agreed, sumOfWord(openToAll, at));
    if (openToAll === (open0 | open1 | open2 | open3)) continue;
    disputed0 = plus(disputed0, sumOfWord(open0 ^ openToAll, at));
    disputed1 = plus(disputed1, sumOfWord(open1 ^ openToAll, at));
    disputed2 = plus(disputed2, sumOfWord(open2 ^ openToAll, at));
    disputed3 = plus(disputed3, sumOfWord(open3 ^ openToAll, at));
  }
  const disputed = f32x4(
    dot(disputed0, normal),
    dot(disputed1, normal),
    dot(disputed2, normal),
    dot(disputed3, normal),
  );
  const total = dot(whole, normal);
  return total > 0 ? (dot(agreed, normal) + sumOfLanes(times(disputed, weightsOf(index)))) / total : 1;
}

/** Returns false if the cell has too many near facets to be worth baking whole. */
function addPass(pass: i32): bool {
  enterFrame(pass);
  const reach: f32 = isAllProbes() ? 0 : min(radius * nearReach, maxDistance);
  // Later passes turn the frame, which may change the count a little.
  const limit = pass === 0 ? i32(nearBudget / sqrt(f32(texelCount))) : MAX_NEAR_FACETS;
  if (isAllProbes()) clearNear();
  else if (!gatherNear(limit)) return false;
  if (pass === 0) chooseProbes();

  hideBehindNear();
  findFarOpenings(reach < maxDistance);
  if (!isAllProbes() && isAnyTexelCutOff()) return false;
  for (let index = 0; index < texelCount; index++) {
    const openness: f32 = isEmpty(nearOpeningsOf(index)) ? 0 : isFlat ? flatOpenness(index) : curvedOpenness(index);
    store<f32>(sums + index * 4, (pass === 0 ? 0 : load<f32>(sums + index * 4)) + openness);
  }
  return true;
}

function addPasses(): bool {
  for (let pass = 0; pass < passCount; pass++) if (!addPass(pass)) return false;
  return true;
}

/** Bakes the cell in hand, or splits it if it is too curved or too crowded. */
export function shadeCell(): void {
  measureShape();
  if (alignment < LEAST_ALIGNMENT || !addPasses()) {
    splitCell();
    return;
  }
  for (let index = 0; index < texelCount; index++) {
    const texel = memberAt(index);
    writeTexel(tileLeft + columnOf(texel), tileTop + rowOf(texel), load<f32>(sums + index * 4) / f32(passCount));
  }
}
