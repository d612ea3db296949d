// The four texels that look at far facets for their cell, and the weights by which the others borrow from them.

import { cellHeight, cellLeft, cellTop, cellWidth, memberAt, texelCount } from './cells';
import { perLane } from './memory';
import { choose, least, minus, plus, scaled, splat, sumOfLanes, times } from './simd';
import { columnOf, rowOf } from './tile';
import { reserveViewers } from './viewers';

/** Top left, top right, bottom left, bottom right: bit 0 of a probe's number is its side, and bit 1 its level. */
export const PROBE_COUNT: i32 = 4;

/** How far from the middle to the corners the probes stand. Further out wastes accuracy in the middle. */
const SPREAD: f32 = 0.62;
/** Keeps the weights tame when the probes are nearly in a line. */
const DAMPING: f32 = 0.03;

const probes = perLane(PROBE_COUNT, 4);
/** Where each probe is in the world. */
export const probeOrigins = perLane(PROBE_COUNT, 16);
/** The normal of each probe's face, in the world. */
export const probeFaces = perLane(PROBE_COUNT, 16);
export const probeViewers = reserveViewers(PROBE_COUNT);

// A texel at (x, y) has the weights `constant + x * perX + y * perY + x * y * perXy`.
let constant = splat(0);
let perX = splat(0);
let perY = splat(0);
let perXy = splat(0);

/** A probe's index in the cell. */
export function probeAt(probe: i32): i32 {
  return load<i32>(probes + probe * 4);
}

/** The mask of the directions that are open for a probe. */
export function probeOpenings(probe: i32): usize {
  return probeViewers.openings(probe);
}

/** In such a cell nothing is borrowed, and no facet has to count as near. */
export function isAllProbes(): bool {
  return texelCount <= PROBE_COUNT;
}

/** From -1 at the cell's left edge to 1 at its right. */
function xOfMember(index: i32): f32 {
  return f32((columnOf(memberAt(index)) - cellLeft) * 2 + 1 - cellWidth) / f32(cellWidth);
}

function yOfMember(index: i32): f32 {
  return f32((rowOf(memberAt(index)) - cellTop) * 2 + 1 - cellHeight) / f32(cellHeight);
}

function inner(a: v128, b: v128): f32 {
  return sumOfLanes(times(a, b));
}

/** Given a term's values at the probes, the part of the weights that each unit of it adds. */
function slopeOf(values: v128): v128 {
  return scaled(values, 1 / (inner(values, values) + DAMPING));
}

/** Fits 1, x, y and xy in turn, each to what the terms before it have left over. A rectangle gives bilinear weights. */
function fitWeights(x: v128, y: v128): void {
  const mean = splat(0.25);
  const xy = times(x, y);
  const ownX = minus(x, splat(inner(x, mean)));
  const slopeX = slopeOf(ownX);
  const ownY = minus(minus(y, splat(inner(y, mean))), scaled(ownX, inner(y, slopeX)));
  const slopeY = slopeOf(ownY);
  const explained = plus(scaled(ownX, inner(xy, slopeX)), scaled(ownY, inner(xy, slopeY)));
  perXy = slopeOf(minus(minus(xy, splat(inner(xy, mean))), explained));
  perY = minus(slopeY, scaled(perXy, inner(xy, slopeY)));
  perX = minus(slopeX, plus(scaled(perY, inner(y, slopeX)), scaled(perXy, inner(xy, slopeX))));
  const atMean = plus(scaled(perX, inner(x, mean)), plus(scaled(perY, inner(y, mean)), scaled(perXy, inner(xy, mean))));
  constant = minus(mean, atMean);
}

export function chooseProbes(): void {
  if (isAllProbes()) {
    v128.store(probes, i32x4.min_s(i32x4(0, 1, 2, 3), i32x4.splat(texelCount - 1)));
    return;
  }
  const targetX = scaled(f32x4(-1, 1, -1, 1), SPREAD);
  const targetY = scaled(f32x4(-1, -1, 1, 1), SPREAD);
  let nearest = splat(f32.MAX_VALUE);
  let chosen = i32x4.splat(0);
  let probeX = splat(0);
  let probeY = splat(0);
  for (let index = 0; index < texelCount; index++) {
    const x = splat(xOfMember(index));
    const y = splat(yOfMember(index));
    const distance = plus(times(minus(x, targetX), minus(x, targetX)), times(minus(y, targetY), minus(y, targetY)));
    const isNearer = f32x4.lt(distance, nearest);
    nearest = least(nearest, distance);
    chosen = choose(isNearer, i32x4.splat(index), chosen);
    probeX = choose(isNearer, x, probeX);
    probeY = choose(isNearer, y, probeY);
  }
  v128.store(probes, chosen);
  fitWeights(probeX, probeY);
}

/** A lane for each probe. They add up to 1, and some may be negative. */
export function weightsOf(index: i32): v128 {
  if (isAllProbes()) return v128.and(i32x4.eq(i32x4(0, 1, 2, 3), i32x4.splat(index)), splat(1));
  const x = xOfMember(index);
  return plus(plus(constant, scaled(perX, x)), scaled(plus(perY, scaled(perXy, x)), yOfMember(index)));
}
