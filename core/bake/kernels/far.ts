// The facets beyond the near ones. Their shadows change slowly, so only four texels of a cell, its probes, look.
//
// One walk of the tree serves all the probes and directions. It carries a mask of the directions still open, and
// skips the boxes that lie in none of them.

import { areSkiesTrimmed, texelViewers } from './cell-shape';
import { memberAt } from './cells';
import { angleRanges, binDirections } from './frame';
import { hideBehind } from './hide';
import { maxDistance } from './job';
import { countCommon, intersect, isEmpty, MASK_BYTES } from './mask';
import { perLane } from './memory';
import { unsettledLinks } from './near';
import { Occluder } from './occluder';
import { PROBE_COUNT, probeAt, probeFaces, probeOpenings, probeOrigins, probeViewers } from './probes';
import { castRays, finishRays } from './rays';
import { allX, allY, allZ, lanesOf, least, minus, most, scaled, splat } from './simd';
import { texelAt } from './tile';
import { facetLanesOf, MAX_DEPTH, Node, nodeAt, ROOT, targetOf } from './tree';

/** A subtree is traced with rays when its facets all cover less than this solid angle. */
const FINEST_SOLID_ANGLE: f32 = 0.12;
/** With no more directions than this, single rays are quicker than masks. */
const FEW_RAYS: i32 = 20;
/** The same, for a leaf that all the probes look at together. */
const FEW_LEAF_RAYS: i32 = 8;

/** For each level of the walk: six vectors from `angleRanges` and one of links, and the mask of the child in hand. */
const LINKS_AT: i32 = 6 * 16;
const RANGES_BYTES: i32 = LINKS_AT + 16;
const ranges = perLane(MAX_DEPTH, RANGES_BYTES);
const childMasks = perLane(MAX_DEPTH, MASK_BYTES);

const candidates = perLane(1, MASK_BYTES);
const occluder = changetype<Occluder>(perLane(1, offsetof<Occluder>()));

let probesLow = splat(0);
let probesHigh = splat(0);

function originOf(probe: i32): v128 {
  return v128.load(probeOrigins + probe * 16);
}

/** Finds the directions in which each child lies, from anywhere in the box from `low` to `high`. */
function findRanges(node: Node, low: v128, high: v128, depth: i32): void {
  const lowX = minus(node.lowX, allX(high));
  const lowY = minus(node.lowY, allY(high));
  const lowZ = minus(node.lowZ, allZ(high));
  const highX = minus(node.highX, allX(low));
  const highY = minus(node.highY, allY(low));
  const highZ = minus(node.highZ, allZ(low));
  const to = ranges + depth * RANGES_BYTES;
  inline.always(angleRanges(to, 0, lowX, highX, lowY, highY));
  inline.always(angleRanges(to + 32, 1, lowY, highY, lowZ, highZ));
  inline.always(angleRanges(to + 64, 2, lowZ, highZ, lowX, highX));
}

function inRange(range: usize, offset: i32): v128 {
  return v128.xor(v128.load(load<usize>(range) + offset), v128.load(load<usize>(range, 16) + offset));
}

function childPart(child: usize, open: usize, offset: i32): v128 {
  const inPlanes = v128.and(v128.and(inRange(child, offset), inRange(child + 32, offset)), inRange(child + 64, offset));
  return v128.and(inPlanes, v128.load(open + offset));
}

/** Writes the open directions in which a child lies, and returns whether there are any. */
function findChildMask(mask: usize, depth: i32, child: i32, open: usize): bool {
  const at = ranges + depth * RANGES_BYTES + child * 4;
  const part0 = inline.always(childPart(at, open, 0));
  const part1 = inline.always(childPart(at, open, 16));
  const part2 = inline.always(childPart(at, open, 32));
  const part3 = inline.always(childPart(at, open, 48));
  v128.store(mask, part0);
  v128.store(mask, part1, 16);
  v128.store(mask, part2, 32);
  v128.store(mask, part3, 48);
  return v128.any_true(v128.or(v128.or(part0, part1), v128.or(part2, part3)));
}

function linkAt(depth: i32, child: i32): i32 {
  return load<i32>(ranges + depth * RANGES_BYTES + child * 4, LINKS_AT);
}

/** Notes a node's links, and returns a bit for each child that is worth a look. */
function enterNode(index: i32, squaredGaps: v128, low: v128, high: v128, depth: i32): i32 {
  const links = unsettledLinks(index);
  const isInRange = f32x4.le(squaredGaps, splat(maxDistance * maxDistance));
  const lanes = lanesOf(v128.andnot(isInRange, i32x4.eq(links, i32x4.splat(0))));
  v128.store(ranges + depth * RANGES_BYTES, links, LINKS_AT);
  if (lanes !== 0) findRanges(nodeAt(index), low, high, depth);
  return lanes;
}

/** The walk for one probe among fine facets, along the directions of `mask`. */
function walkAlone(link: i32, probe: i32, mask: usize, depth: i32): void {
  if (facetLanesOf(link) || countCommon(mask, mask) <= FEW_RAYS) {
    castRays(link, probe, mask);
    return;
  }
  const index = targetOf(link);
  const origin = originOf(probe);
  const childMask = childMasks + depth * MASK_BYTES;
  let lanes = enterNode(index, nodeAt(index).squaredGaps(origin, origin), origin, origin, depth);
  for (; lanes !== 0; lanes &= lanes - 1) {
    if (!findChildMask(childMask, depth, ctz(lanes), probeOpenings(probe))) continue;
    walkAlone(linkAt(depth, ctz(lanes)), probe, childMask, depth + 1);
  }
}

function traceFine(link: i32, mask: usize, depth: i32): void {
  for (let probe = 0; probe < PROBE_COUNT; probe++) {
    intersect(candidates, mask, probeOpenings(probe));
    if (!isEmpty(candidates)) walkAlone(link, probe, candidates, depth);
  }
}

function hideBehindLeaf(link: i32): void {
  for (let lanes = facetLanesOf(link); lanes !== 0; lanes &= lanes - 1) {
    occluder.place(targetOf(link) + ctz(lanes));
    hideBehind(occluder, probeViewers);
  }
}

function walkTogether(index: i32, depth: i32): void {
  const node = nodeAt(index);
  const mask = childMasks + depth * MASK_BYTES;
  const squaredGaps = node.squaredGaps(probesLow, probesHigh);
  const fineLanes = lanesOf(f32x4.lt(node.largestArea, scaled(squaredGaps, FINEST_SOLID_ANGLE)));
  for (let lanes = enterNode(index, squaredGaps, probesLow, probesHigh, depth); lanes !== 0; lanes &= lanes - 1) {
    const child = ctz(lanes);
    const link = linkAt(depth, child);
    if (!findChildMask(mask, depth, child, probeViewers.anyOpen())) continue;
    const isFine = (fineLanes >> child) & 1;
    if (!isFine && !facetLanesOf(link)) {
      walkTogether(targetOf(link), depth + 1);
      continue;
    }
    if (isFine || countCommon(mask, mask) <= FEW_LEAF_RAYS) traceFine(link, mask, depth + 1);
    else hideBehindLeaf(link);
    probeViewers.review();
  }
}

/** Closes the directions of `probeOpenings` in which a far facet lies. */
export function hideBehindFar(): void {
  probeViewers.count = PROBE_COUNT;
  probeViewers.hasHorizons = areSkiesTrimmed;
  probeViewers.review();
  if (probeViewers.openQuadrants === 0) return;
  binDirections();
  for (let probe = 0; probe < PROBE_COUNT; probe++) {
    probeViewers.setPosition(probe, texelViewers.position(probeAt(probe)));
    v128.store(probeOrigins + probe * 16, texelAt(memberAt(probeAt(probe))).origin);
    if (!areSkiesTrimmed) continue;
    probeViewers.setHorizon(probe, texelViewers.horizon(probeAt(probe)));
    v128.store(probeFaces + probe * 16, texelAt(memberAt(probeAt(probe))).face);
  }
  probesLow = probesHigh = originOf(0);
  for (let probe = 1; probe < PROBE_COUNT; probe++) {
    probesLow = least(probesLow, originOf(probe));
    probesHigh = most(probesHigh, originOf(probe));
  }
  walkTogether(ROOT, 0);
  finishRays();
}
