// Follows one straight line through the tree.

import { enterBeam, inverseOf, isInBeam, MOST_LEAVES } from './beam';
import { Facet, facetAt } from './facets';
import { tangentOf } from './frame';
import { perLane } from './memory';
import { storeLanes } from './packing';
import { allX, allY, allZ, cross, dot, dots, lanesOf, minus, nextLanes, plus, scaled, splat, times } from './simd';
import { facetLanesOf, MAX_DEPTH, nodeAt, nodeLink, ROOT, targetOf } from './tree';

@unmanaged
export class Crossing {
  /** From the origin, in lengths of the direction. */
  distance: f32;
  facet: i32;
  /** Positive where the facet faces the way that the line goes. */
  slope: f32;
}

const MOST_CROSSINGS: i32 = 64;

const crossings = perLane(MOST_CROSSINGS, offsetof<Crossing>());
const stack = perLane(3 * MAX_DEPTH + MOST_LEAVES, 4);

export function crossingAt(index: i32): Crossing {
  return changetype<Crossing>(crossings + index * offsetof<Crossing>());
}

/** Seen down the line, it is on the same side of every edge. Facets that share an edge leave no gap. */
function pierces(facet: Facet, origin: v128, across: v128, up: v128): bool {
  const x = minus(facet.x, allX(origin));
  const y = minus(facet.y, allY(origin));
  const z = minus(facet.z, allZ(origin));
  const u = dots(x, y, z, allX(across), allY(across), allZ(across));
  const v = dots(x, y, z, allX(up), allY(up), allZ(up));
  const left = times(u, nextLanes(v));
  const right = times(v, nextLanes(u));
  return v128.any_true(f32x4.lt(left, right)) !== v128.any_true(f32x4.gt(left, right));
}

/** When there is no room, the crossing that is farthest from the origin gives way. Returns the new count. */
function note(count: i32, distance: f32, facet: i32, slope: f32): i32 {
  let place = count;
  if (count === MOST_CROSSINGS) {
    place = 0;
    for (let index = 1; index < count; index++) {
      if (abs(crossingAt(index).distance) > abs(crossingAt(place).distance)) place = index;
    }
    if (abs(distance) >= abs(crossingAt(place).distance)) return count;
  }
  crossingAt(place).distance = distance;
  crossingAt(place).facet = facet;
  crossingAt(place).slope = slope;
  return min(count + 1, MOST_CROSSINGS);
}

/** Lists the facets that a line crosses between two distances, in no order, or only the first. Returns how many. */
export function followLine(origin: v128, direction: v128, from: f32, to: f32, isFirstEnough: bool): i32 {
  const inverse = inline.always(inverseOf(direction));
  const across = inline.always(tangentOf(direction));
  const up = cross(direction, across);
  let count = 0;
  let top = stack + 4;
  store<i32>(stack, nodeLink(ROOT));
  if (isInBeam(plus(origin, scaled(direction, from)), plus(origin, scaled(direction, to)))) {
    top = inline.always(enterBeam(stack, origin, inverse, splat(from), splat(to)));
  }
  while (top > stack) {
    top -= 4;
    const link = load<i32>(top);
    if (!facetLanesOf(link)) {
      const node = nodeAt(targetOf(link));
      const entered = node.crossingsOf(origin, inverse, splat(from), splat(to));
      const lanes = lanesOf(v128.andnot(entered, i32x4.eq(node.links, i32x4.splat(0))));
      storeLanes(top, node.links, lanes);
      top += popcnt(lanes) * 4;
      continue;
    }
    for (let index = targetOf(link), end = index + popcnt(facetLanesOf(link)); index < end; index++) {
      const facet = facetAt(index);
      if (!inline.always(pierces(facet, origin, across, up))) continue;
      const slope = dot(facet.plane, direction);
      const distance = facet.depthFrom(origin) / slope;
      if (!(distance >= from && distance <= to)) continue;
      count = note(isFirstEnough ? 0 : count, distance, index, slope);
      if (isFirstEnough) to = distance;
    }
  }
  return count;
}
