// The facets near a cell. Their shadows change from texel to texel, so every texel looks at each of them.

import { radius, worldHigh, worldLow } from './cell-shape';
import { facetAt } from './facets';
import { maxDistance, nearReach } from './job';
import { perLane } from './memory';
import { Occluder } from './occluder';
import { lanesOf, least, most, scaled, splat, wOf } from './simd';
import { facetLanesOf, nodeAt, nodeCapacity, ROOT, targetOf } from './tree';

export const MAX_NEAR_FACETS: i32 = 4096;
const MAX_VISITS: i32 = 8192;
/** How much a facet's side counts against the cell's radius in `lanesInReach`. */
const OUTLINE_WEIGHT: f32 = 5.5;
/** A masked facet costs each viewer far more, and its outline is softer, so it is left to the probes sooner. */
const MASKED_AREA_SHARE: f32 = 0.002;
const ALL_LANES: i32 = 15;
const OCCLUDER_BYTES: i32 = 80;

/**
 * Four bits for each child of each node, which tell the far search what to leave out: the facets of a leaf that are
 * near or cannot be seen, or all four for a subtree with nothing else in it.
 */
const settled = perLane(nodeCapacity, 2);
const visited = perLane(MAX_VISITS, 4);
let visitCount = 0;

/** A leaf may overfill this before that is noticed. */
const occluders = perLane(MAX_NEAR_FACETS + 4, OCCLUDER_BYTES);
export let occluderCount = 0;
let facetLimit = 0;
let isOverfull = false;

/** A node's links, less the facets that the near search has settled. 0 where nothing is left. */
export function unsettledLinks(node: i32): v128 {
  const bits = v128.load16_splat(settled + node * 2);
  // Each lane's own four bits are multiplied up to the top of its upper half.
  const lanes = i32x4.shr_u(i16x8.mul(bits, i16x8(0, 4096, 0, 256, 0, 16, 0, 1)), 28);
  return v128.andnot(nodeAt(node).links, v128.or(lanes, i32x4.eq(lanes, i32x4.splat(ALL_LANES))));
}

export function occluderAt(index: i32): Occluder {
  return changetype<Occluder>(occluders + index * OCCLUDER_BYTES);
}

/** A large facet counts as near from farther off: the error of borrowing its shadow grows with its outline. */
function lanesInReach(squaredDistances: v128, areas: v128): i32 {
  const lengths = most(splat(radius), scaled(f32x4.sqrt(areas), OUTLINE_WEIGHT));
  const limits = scaled(lengths, radius * nearReach * nearReach);
  return lanesOf(f32x4.le(squaredDistances, least(limits, splat(maxDistance * maxDistance))));
}

/** Returns the lanes that are settled, counting those that the leaf does not use. */
function gatherLeaf(link: i32): i32 {
  let farLanes = 0;
  for (let lanes = facetLanesOf(link); lanes !== 0; lanes &= lanes - 1) {
    const index = targetOf(link) + ctz(lanes);
    const occluder = occluderAt(occluderCount);
    occluder.place(index);
    if (occluder.quadrants === 0) continue;
    const area = wOf(facetAt(index).plane) * (occluder.isMasked ? MASKED_AREA_SHARE : 1);
    if (lanesInReach(splat(occluder.distance * occluder.distance), splat(area))) occluderCount++;
    else farLanes |= lanes & -lanes;
  }
  if (occluderCount > facetLimit) isOverfull = true;
  return ALL_LANES ^ farLanes;
}

function gatherNode(index: i32): i32 {
  if (visitCount === MAX_VISITS) {
    isOverfull = true;
    return 0;
  }
  store<i32>(visited + visitCount++ * 4, index);
  const node = nodeAt(index);
  const inReach = lanesInReach(node.squaredGaps(worldLow, worldHigh), node.largestArea);
  let bits = 0;
  for (let child = 0; child < 4 && !isOverfull; child++) {
    const link = node.link(child);
    if (link === 0) bits |= ALL_LANES << (child * 4);
    else if ((inReach >> child) & 1) {
      bits |= (facetLanesOf(link) ? gatherLeaf(link) : gatherNode(targetOf(link))) << (child * 4);
    }
  }
  store<u16>(settled + index * 2, bits);
  return bits === 0xffff ? ALL_LANES : 0;
}

/** Leaves every facet to the far search. */
export function clearNear(): void {
  while (visitCount > 0) store<u16>(settled + load<i32>(visited + --visitCount * 4) * 2, 0);
  occluderCount = 0;
  isOverfull = false;
}

/** Finds the facets near the cell. Returns false if there are more than `limit`. */
export function gatherNear(limit: i32): bool {
  clearNear();
  facetLimit = min(limit, MAX_NEAR_FACETS);
  gatherNode(ROOT);
  return !isOverfull;
}
