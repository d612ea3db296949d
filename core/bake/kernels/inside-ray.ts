// Follows one ray through the whole model, to tell whether it starts within a solid.

import { Facet, facetAt, surfaceOfFacet } from './facets';
import { allX, allY, allZ, crossTerm, dot, dots, lanesOf, minus, nextLanes, plus, scaled, splat } from './simd';
import { hasHoles, isTwoSided, solidityAt } from './materials';
import { facetLanesOf, nodeAt, ROOT, targetOf } from './tree';

/** Farther than any two points of the model are apart. */
const BEYOND: f32 = 2;

let origin = splat(0);
let direction = splat(0);
let inverse = splat(0);
let nearest: f32 = 0;
let isBackFirst = false;
/** The backs that it has met, less the fronts. */
let balance = 0;

/** Whether the ray's line is on the same side of every edge. */
function pierces(facet: Facet): bool {
  const x = minus(facet.x, allX(origin));
  const y = minus(facet.y, allY(origin));
  const z = minus(facet.z, allZ(origin));
  const sides = dots(
    crossTerm(y, nextLanes(z), z, nextLanes(y)),
    crossTerm(z, nextLanes(x), x, nextLanes(z)),
    crossTerm(x, nextLanes(y), y, nextLanes(x)),
    allX(direction),
    allY(direction),
    allZ(direction),
  );
  return v128.any_true(f32x4.lt(sides, splat(0))) !== v128.any_true(f32x4.gt(sides, splat(0)));
}

function meetFacet(index: i32): void {
  const facet = facetAt(index);
  const slope = dot(facet.plane, direction);
  const distance = facet.depthFrom(origin) / slope;
  if (!(distance >= 0) || !pierces(facet)) return;
  const surface = surfaceOfFacet(index);
  if (hasHoles(surface) && solidityAt(surface, plus(origin, scaled(direction, distance)), 0) === 0) return;
  const hasSides = !isTwoSided(surface);
  if (hasSides) balance += slope > 0 ? 1 : -1;
  if (distance >= nearest) return;
  nearest = distance;
  isBackFirst = hasSides && slope > 0;
}

function visit(index: i32): void {
  const node = nodeAt(index);
  const crossings = node.crossingsOf(origin, inverse, splat(0), splat(BEYOND));
  for (let children = lanesOf(crossings); children !== 0; children &= children - 1) {
    const link = node.link(ctz(children));
    if (link !== 0 && !facetLanesOf(link)) visit(targetOf(link));
    for (let lanes = facetLanesOf(link); lanes !== 0; lanes &= lanes - 1) meetFacet(targetOf(link) + ctz(lanes));
  }
}

/** Whether a ray meets the back of a one-sided facet first or, as where solids overlap, more backs than fronts. */
export function leavesSolid(from: v128, towards: v128): bool {
  origin = from;
  direction = towards;
  inverse = f32x4.div(splat(1), towards);
  nearest = BEYOND;
  isBackFirst = false;
  balance = 0;
  visit(ROOT);
  return isBackFirst || balance > 0;
}
