// Finds the place on the high model that belongs to a point of the low one.

import { aimBeam } from './beam';
import { isQuadFacet, triangleOfFacet } from './facets';
import { hasCage, isReachFound } from './job';
import { Crossing, crossingAt, followLine } from './line';
import { shared } from './memory';
import { vectorAt } from './mesh';
import { aims, lowBlend, lowGroups, lowNormals, lowPositions } from './receivers';
import { cross, dot, lengthOf, minus, plus, scaled, splat } from './simd';
import { cornersOf, partAt, partNumberOf, sourcePositions } from './source';

/** One float, which the host writes once it has seen the survey. */
export const reach = shared(1, 4);

/** Surfaces that are nearer than this are in the same place. */
const TOUCHING: f32 = 2e-6;
/** A reach that was found from samples may fall short of a spike between them, so a miss looks this much farther. */
const SECOND_REACH: f32 = 0.02;

// What `project` found.
export let hitTriangle = 0;
export let hitB: f32 = 0;
export let hitC: f32 = 0;
/** From the low surface, outwards. */
export let hitDistance: f32 = 0;
export let hitFacet = 0;

let origin = splat(0);
let direction = splat(0);
let cageDistance: f32 = 0;
let group = 0;

function isInGroup(crossing: Crossing): bool {
  const number = partNumberOf(triangleOfFacet(crossing.facet));
  return number !== 0 && (partAt(number).group === group || (partAt(number).group | group) < 0);
}

/** The next crossing outwards (1) or inwards (-1), or -1. Of two surfaces that touch, the back comes first inwards. */
function nextFrom(start: i32, way: f32, count: i32): i32 {
  let next = -1;
  let least = f32.MAX_VALUE;
  for (let index = 0; index < count; index++) {
    const crossing = crossingAt(index);
    const step = (crossing.distance - crossingAt(start).distance + (crossing.slope < 0 ? -2 * TOUCHING : 0)) * way;
    if (crossing.slope === 0 || step <= (crossing.slope < 0 ? 0 : TOUCHING) || step >= least) continue;
    least = step;
    next = index;
  }
  return next;
}

/** A surface that runs on under a closed part, as a plate does under a rivet, gives way to that part. */
function uncovered(chosen: i32, count: i32): i32 {
  const below = nextFrom(chosen, -1, count);
  if (below < 0 || crossingAt(below).slope > 0) return chosen;
  for (let above = nextFrom(chosen, 1, count); above >= 0 && crossingAt(above).slope > 0;) {
    chosen = above;
    above = nextFrom(chosen, 1, count);
  }
  return chosen;
}

/** Of the surfaces that face outwards: the nearest to the cage if there is one, or else to the low surface. */
function chooseCrossing(count: i32): i32 {
  let chosen = -1;
  let least = f32.MAX_VALUE;
  for (let index = 0; index < count; index++) {
    const crossing = crossingAt(index);
    if (!inline.always(isInGroup(crossing))) crossing.slope = 0;
    const gap = abs(crossing.distance - cageDistance);
    if (crossing.slope <= 0 || gap >= least) continue;
    least = gap;
    chosen = index;
  }
  return chosen < 0 || count < 3 || hasCage ? chosen : uncovered(chosen, count);
}

/** Sets the shares at which a point lies in a triangle, and returns the least of the three. */
function placeIn(triangle: i32, point: v128): f32 {
  const corners = cornersOf(triangle);
  const a = vectorAt(sourcePositions, load<i32>(corners));
  const toB = minus(vectorAt(sourcePositions, load<i32>(corners, 4)), a);
  const toC = minus(vectorAt(sourcePositions, load<i32>(corners, 8)), a);
  const normal = cross(toB, toC);
  const scale: f32 = 1 / max<f32>(dot(normal, normal), 1e-37);
  hitTriangle = triangle;
  hitB = dot(cross(minus(point, a), toC), normal) * scale;
  hitC = dot(cross(toB, minus(point, a)), normal) * scale;
  const rest: f32 = 1 - hitB - hitC;
  const least = hitB < hitC ? hitB : hitC;
  return least < rest ? least : rest;
}

function search(within: f32): bool {
  const inwards = within > cageDistance ? within : cageDistance;
  const count = followLine(origin, direction, -inwards - TOUCHING, (hasCage ? cageDistance : within) + TOUCHING, false);
  const chosen = inline.always(chooseCrossing(count));
  if (chosen < 0) return false;
  hitDistance = crossingAt(chosen).distance;
  hitFacet = crossingAt(chosen).facet;
  const point = plus(origin, scaled(direction, hitDistance));
  const triangle = triangleOfFacet(hitFacet);
  const depth = inline.always(placeIn(triangle, point));
  if (depth < 0 && isQuadFacet(hitFacet) && placeIn(triangle + 1, point) < depth) placeIn(triangle, point);
  return true;
}

/** The point may lie a little outside its triangle. The aim stays that of the edge. */
function aimFrom(triangle: i32, b: f32, c: f32): bool {
  origin = inline.always(lowBlend(lowPositions, triangle, b, c));
  b = b > 0 ? b : 0;
  c = c > 0 ? c : 0;
  const scale: f32 = b + c > 1 ? 1 / (b + c) : 1;
  let aim = inline.always(lowBlend(aims, triangle, b * scale, c * scale));
  let length = lengthOf(aim);
  cageDistance = hasCage ? length : 0;
  if (length < TOUCHING) {
    aim = lowBlend(lowNormals, triangle, b * scale, c * scale);
    length = lengthOf(aim);
  }
  direction = scaled(aim, 1 / length);
  group = load<i32>(lowGroups + triangle * 4);
  return length > 0;
}

/** Takes a point of the low model, and returns whether the high model has a place for it. */
export function project(triangle: i32, b: f32, c: f32): bool {
  if (!inline.always(aimFrom(triangle, b, c))) return false;
  const within = load<f32>(reach);
  if (search(within)) return true;
  // Rounding may let a line slip between two boxes.
  origin = plus(origin, f32x4(1.3e-7, 1.7e-7, 1.1e-7, 0));
  return search(isReachFound ? 2 * within + SECOND_REACH : within);
}

/** Speeds up the points that lie within `width` of this one. A cage's lines are too unlike for that. */
export function expectAround(triangle: i32, b: f32, c: f32, width: f32): void {
  if (!hasCage && aimFrom(triangle, b, c)) aimBeam(origin, direction, load<f32>(reach) + TOUCHING, width);
}

/** For the host, which finds the reach: how far off the high model is at a point of the low one, or NaN. */
export function survey(triangle: i32, b: f32, c: f32, within: f32): f32 {
  return aimFrom(triangle, b, c) && search(within) ? hitDistance : NaN;
}
