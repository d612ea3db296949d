// Exact rays from the probes, for facets that look too small for the table of half-spaces.
//
// Rays wait on a stack and move on in batches, a step at a time. Following one ray to its end is slower: each step
// waits for memory and then takes a branch that cannot be predicted. Here no step depends on the one before.

import { areSkiesTrimmed } from './cell-shape';
import { Facet, facetAt, isMasked, surfaceOfFacet } from './facets';
import { worldDirection, worldDirections, worldInverses } from './frame';
import { stopsAt } from './holes';
import { maxDistance, minDistance } from './job';
import { MASK_BITS, MASK_BYTES } from './mask';
import { perLane } from './memory';
import { unsettledLinks } from './near';
import { storeLanes } from './packing';
import { PROBE_COUNT, probeFaces, probeOpenings, probeOrigins, probeViewers } from './probes';
import { allX, allY, allZ, crossTerm, dot, dots, lanesOf, minus, nextLanes, plus, splat, times } from './simd';
import { facetLanesOf, MAX_DEPTH, nodeAt, targetOf } from './tree';

const BATCH: i32 = 64;
/** A hit can only save work once it is known, so few rays are left waiting. */
const MOST_WAITING: i32 = 32;

// A list holds links or facet numbers. At RAYS_AT from each entry is its ray: the probe times MASK_BITS, plus the
// direction. That is also the ray's bit in the probes' masks, which lie one after another.
const LIST_LENGTH: i32 = (3 * MAX_DEPTH + 4) * BATCH + 2 * PROBE_COUNT * MASK_BITS;
const RAYS_AT: i32 = LIST_LENGTH * 4;
const waiting = perLane(2, RAYS_AT);
const nodeBatch = perLane(2, RAYS_AT);
const facetBatch = perLane(2, RAYS_AT);
let waitingEnd = waiting;

function originOf(ray: i32): usize {
  return probeOrigins + (ray >> ctz(MASK_BITS)) * 16;
}

function directionOffset(ray: i32): usize {
  return (ray & (MASK_BITS - 1)) * 4;
}

/** Puts the children that each ray of the batch enters on the stack. */
function enterNodes(end: usize): void {
  const nearest = splat(minDistance);
  const farthest = splat(maxDistance);
  let top = waitingEnd;
  let at = nodeBatch;
  do {
    const index = targetOf(load<i32>(at));
    const ray = load<i32>(at, RAYS_AT);
    const inverse = worldInverses + directionOffset(ray);
    const crossings = nodeAt(index).crossings(
      v128.load32_splat(originOf(ray)),
      v128.load32_splat(originOf(ray), 4),
      v128.load32_splat(originOf(ray), 8),
      v128.load32_splat(inverse),
      v128.load32_splat(inverse, MASK_BITS * 4),
      v128.load32_splat(inverse, MASK_BITS * 8),
      nearest,
      farthest,
    );
    const links = inline.always(unsettledLinks(index));
    const lanes = lanesOf(v128.andnot(crossings, i32x4.eq(links, i32x4.splat(0))));
    storeLanes(top, links, lanes);
    v128.store(top, i32x4.splat(ray), RAYS_AT);
    top += popcnt(lanes) * 4;
    at += 4;
  } while (at < end);
  waitingEnd = top;
}

/**
 * Keeps the entries whose ray's line passes through their facet, and returns their end. Seen down the ray, that is
 * when it is on the same side of every edge. Facets that share an edge leave no gap.
 */
function keepPierced(end: usize): usize {
  let kept = facetBatch;
  let at = facetBatch;
  do {
    const index = load<i32>(at);
    const ray = load<i32>(at, RAYS_AT);
    const facet = facetAt(index);
    const x = minus(facet.x, v128.load32_splat(originOf(ray)));
    const y = minus(facet.y, v128.load32_splat(originOf(ray), 4));
    const z = minus(facet.z, v128.load32_splat(originOf(ray), 8));
    const direction = worldDirections + directionOffset(ray);
    const dx = v128.load32_splat(direction);
    const dy = v128.load32_splat(direction, MASK_BITS * 4);
    const dz = v128.load32_splat(direction, MASK_BITS * 8);
    const u = crossTerm(x, dy, y, dx);
    const v = crossTerm(plus(times(x, dx), times(y, dy)), dz, z, plus(times(dx, dx), times(dy, dy)));
    const left = times(u, nextLanes(v));
    const right = times(v, nextLanes(u));
    store<i32>(kept, index);
    store<i32>(kept, ray, RAYS_AT);
    kept += (i32(v128.any_true(f32x4.lt(left, right))) ^ i32(v128.any_true(f32x4.gt(left, right)))) * 4;
    at += 4;
  } while (at < end);
  return kept;
}

/** The table of half-spaces lets a few directions graze the probe's own face. */
function risesAboveFace(facet: Facet, ray: i32): bool {
  const face = v128.load(originOf(ray) - probeOrigins + probeFaces);
  const heights = dots(facet.x, facet.y, facet.z, allX(face), allY(face), allZ(face));
  return v128.any_true(f32x4.gt(heights, splat(dot(face, v128.load(originOf(ray))))));
}

function closeIfInRange(index: i32, ray: i32): void {
  const facet = facetAt(index);
  const origin = v128.load(originOf(ray));
  const direction = inline.always(worldDirection(ray & (MASK_BITS - 1)));
  const distance = facet.depthFrom(origin) / dot(facet.plane, direction);
  let isHit = i32(distance >= minDistance) & i32(distance <= maxDistance);
  if (areSkiesTrimmed) isHit &= i32(inline.always(risesAboveFace(facet, ray)));
  const byte = probeOpenings(0) + (ray >> 3);
  if (isMasked(index) && isHit & (i32(load<u8>(byte)) >> (ray & 7))) {
    isHit = stopsAt(probeViewers.at(ray >> ctz(MASK_BITS)), surfaceOfFacet(index), origin, direction, distance);
  }
  store<u8>(byte, i32(load<u8>(byte)) & ~(isHit << (ray & 7)));
}

/** Takes a batch off the stack, drops the rays that have hit something meanwhile, and moves the rest a step. */
function advance(): void {
  const start = waitingEnd - min<usize>(waitingEnd - waiting, BATCH * 4);
  const openings = probeOpenings(0);
  const lanesInOrder = i32x4(0, 1, 2, 3);
  let nodesEnd = nodeBatch;
  let facetsEnd = facetBatch;
  let at = start;
  do {
    const link = load<i32>(at);
    const ray = load<i32>(at, RAYS_AT);
    const isOpen = (i32(load<u8>(openings + (ray >> 3))) >> (ray & 7)) & 1;
    const facetLanes = facetLanesOf(link) & -isOpen;
    store<i32>(nodesEnd, link);
    store<i32>(nodesEnd, ray, RAYS_AT);
    nodesEnd += (isOpen & i32(facetLanes === 0)) * 4;
    storeLanes(facetsEnd, i32x4.add(i32x4.splat(targetOf(link)), lanesInOrder), facetLanes);
    v128.store(facetsEnd, i32x4.splat(ray), RAYS_AT);
    facetsEnd += popcnt(facetLanes) * 4;
    at += 4;
  } while (at < waitingEnd);
  waitingEnd = start;

  if (nodesEnd > nodeBatch) enterNodes(nodesEnd);
  if (facetsEnd === facetBatch) return;
  const piercedEnd = keepPierced(facetsEnd);
  for (at = facetBatch; at < piercedEnd; at += 4) closeIfInRange(load<i32>(at), load<i32>(at, RAYS_AT));
}

/** Sends a probe's rays along the directions of `mask` to the facets under `link`. They may not arrive until `finishRays`. */
export function castRays(link: i32, probe: i32, mask: usize): void {
  let top = waitingEnd;
  for (let at = 0; at < MASK_BYTES; at += 8) {
    for (let bits = load<u64>(mask + at); bits !== 0; bits &= bits - 1, top += 4) {
      store<i32>(top, link);
      store<i32>(top, probe * MASK_BITS + at * 8 + i32(ctz(bits)), RAYS_AT);
    }
  }
  waitingEnd = top;
  while (waitingEnd > waiting + MOST_WAITING * 4) advance();
}

export function finishRays(): void {
  while (waitingEnd > waiting) advance();
}
