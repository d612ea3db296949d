// What the probes find beyond the near facets, and whether the other texels of the cell can go by it.

import { areSkiesTrimmed, nearOpeningsOf, texelViewers } from './cell-shape';
import { texelCount } from './cells';
import { hideBehindFar } from './far';
import { directionCount } from './job';
import { clearMask, copyMask, countCommon, intersect, isEmpty, MASK_BYTES, subtract, unite } from './mask';
import { perLane } from './memory';
import { isAllProbes, PROBE_COUNT, probeAt, probeOpenings } from './probes';
import { aboveFaceOf } from './sky';

/** The directions that some texel needs and that are closed for every probe. */
const unprobed = perLane(1, MASK_BYTES);
/** For each probe, the directions that it looked along. */
const probed = perLane(PROBE_COUNT, MASK_BYTES);
/** The directions on which the probes disagree, or that none of them could see. */
const doubtful = perLane(1, MASK_BYTES);

/** The share of the directions that may be doubtful for a texel that is cut off from a probe. */
const TOLERATED_DOUBT: f32 = 0.07;
/** A texel is cut off from a probe when they have less than this share of its open directions in common. */
const LEAST_COMMON_VIEW: f32 = 0.5;
/** The share of the directions that can lie along the joins of near facets and far ones. */
const WIDEST_JOIN: f32 = 0.04;
/** A probe with no more open directions than this is shut in. */
const PINHOLES: i32 = directionCount / 170;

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

/** Where no probe could see, the join leaks all the same. That shows in a sealed room, which is the case to catch. */
function closeIfSealed(): void {
  if (f32(countCommon(unprobed, unprobed)) > WIDEST_JOIN * f32(directionCount)) return;
  for (let probe = 0; probe < PROBE_COUNT; probe++) {
    if (countCommon(probeOpenings(probe), nearOpeningsOf(probeAt(probe))) > PINHOLES) return;
  }
  for (let probe = 0; probe < PROBE_COUNT; probe++) clearMask(probeOpenings(probe));
}

/** Fills `probeOpenings`, once the near facets have been dealt with. */
export function findFarOpenings(isAnythingFar: bool): void {
  copyMask(unprobed, texelViewers.anyOpen());
  for (let probe = 0; probe < PROBE_COUNT; probe++) subtract(unprobed, unprobed, nearOpeningsOf(probeAt(probe)));
  for (let probe = 0; probe < PROBE_COUNT; probe++) {
    unite(probedBy(probe), nearOpeningsOf(probeAt(probe)), unprobed);
    if (areSkiesTrimmed) intersect(probedBy(probe), probedBy(probe), aboveFaceOf(probeAt(probe)));
    if (probe >= texelCount) clearMask(probedBy(probe));
    copyMask(probeOpenings(probe), probedBy(probe));
  }
  if (isAnythingFar) hideBehindFar();
  if (isAnythingFar && !isAllProbes()) closeIfSealed();
  borrowFromNeighbours();
}

/** Whether some texel would borrow much from a probe that has another view, such as one beyond a wall. */
export function isAnyTexelCutOff(): bool {
  for (let at = 0; at < MASK_BYTES; at += 16) {
    let any = i32x4.splat(0);
    let all = v128.not(v128.load(unprobed + at));
    for (let probe = 0; probe < PROBE_COUNT; probe++) {
      any = v128.or(any, v128.load(probeOpenings(probe) + at));
      all = v128.and(all, v128.load(probeOpenings(probe) + at));
    }
    v128.store(doubtful + at, v128.andnot(any, all));
  }
  const tolerated = i32(TOLERATED_DOUBT * f32(directionCount));
  if (countCommon(doubtful, doubtful) <= tolerated) return false;
  for (let index = 0; index < texelCount; index++) {
    const open = nearOpeningsOf(index);
    if (countCommon(open, doubtful) <= tolerated) continue;
    const least = i32(LEAST_COMMON_VIEW * f32(countCommon(open, open)));
    for (let probe = 0; probe < PROBE_COUNT; probe++) {
      const seen = nearOpeningsOf(probeAt(probe));
      if (countCommon(open, seen) < least && !isEmpty(seen)) return true;
    }
  }
  return false;
}
