// A facet is what occludes: a triangle, or two triangles in a row that make a flat convex quad. Hard-surface models
// are mostly such quads, and four edges cost less than six.

import { cutoutCount, triangleCount } from './job';
import { shared } from './memory';
import { planeOf, positionOf, vertexOf } from './mesh';
import { cross, dot, least, minus, most, withW, wOf, xOf, yOf, zOf } from './simd';
import { hasHoles, materialWordOf } from './materials';

@unmanaged
export class Facet {
  /** The corners, one to a lane. A triangle's fourth is its first. */
  x: v128;
  y: v128;
  z: v128;
  /** The unit normal, and in w the area. */
  plane: v128;

  /** How far the plane is from a point, along its normal. */
  @inline
  depthFrom(point: v128): f32 {
    return dot(this.plane, minus(f32x4(xOf(this.x), xOf(this.y), xOf(this.z), 0), point));
  }
}

/** In the order of the tree's leaves. */
const facets = shared(triangleCount, offsetof<Facet>());

/** A facet while the tree is being built. */
@unmanaged
export class FacetBox {
  /** Its w names the facet: see `nameOf`. */
  low: v128;
  /** Its w is the facet's area. */
  high: v128;
}

const boxes = shared(triangleCount, offsetof<FacetBox>());

/** A twentieth of the lift, so that a texel is always clear of its own quad. */
const FLATNESS: f32 = 5e-7;
const LONE_TRIANGLE: i32 = 3;
/** Keeps a name, read as a float, out of the subnormal range where arithmetic is slow. */
const NAME_BIAS: i32 = 0x30000000;

export function facetAt(index: i32): Facet {
  return changetype<Facet>(facets + usize(index) * offsetof<Facet>());
}

export function boxAt(index: i32): FacetBox {
  return changetype<FacetBox>(boxes + usize(index) * offsetof<FacetBox>());
}

/** `sharedEdge` is the corner at which the edge shared with the next triangle starts, or LONE_TRIANGLE. */
function nameOf(triangle: i32, sharedEdge: i32): i32 {
  return NAME_BIAS + triangle * 4 + sharedEdge;
}

/** Once the tree is built, a facet has the number of its box. */
export function triangleOfFacet(index: i32): i32 {
  return (i32x4.extract_lane(boxAt(index).low, 3) - NAME_BIAS) >> 2;
}

/** Whether it holds the next triangle too. */
export function isQuadFacet(index: i32): bool {
  return (i32x4.extract_lane(boxAt(index).low, 3) & 3) !== LONE_TRIANGLE;
}

export function surfaceOfFacet(index: i32): i32 {
  return materialWordOf(triangleOfFacet(index));
}

export function isMasked(index: i32): bool {
  return cutoutCount > 0 && hasHoles(surfaceOfFacet(index));
}

function cornerOf(triangle: i32, corner: i32): v128 {
  return positionOf(vertexOf(triangle, corner % 3));
}

/** The vertex of the next triangle that lies across an edge of this one, or -1. */
function vertexAcross(triangle: i32, edge: i32): i32 {
  const from = vertexOf(triangle, edge);
  const to = vertexOf(triangle, (edge + 1) % 3);
  for (let corner = 0; corner < 3; corner++) {
    if (vertexOf(triangle + 1, corner) === to && vertexOf(triangle + 1, (corner + 1) % 3) === from) {
      return vertexOf(triangle + 1, (corner + 2) % 3);
    }
  }
  return -1;
}

function turnsLeft(a: v128, b: v128, c: v128, normal: v128): bool {
  return dot(cross(minus(b, a), minus(c, b)), normal) > 0;
}

/** The edge across which the next triangle completes a flat convex quad, or LONE_TRIANGLE. */
function findSharedEdge(triangle: i32, normal: v128): i32 {
  if (triangle + 1 === triangleCount || materialWordOf(triangle) !== materialWordOf(triangle + 1)) return LONE_TRIANGLE;
  for (let edge = 0; edge < 3; edge++) {
    const across = vertexAcross(triangle, edge);
    if (across < 0) continue;
    const c = cornerOf(triangle, edge);
    const d = positionOf(across);
    if (abs<f32>(dot(minus(d, c), normal)) > FLATNESS) break;
    const a = cornerOf(triangle, edge + 1);
    const b = cornerOf(triangle, edge + 2);
    if (turnsLeft(b, c, d, normal) && turnsLeft(c, d, a, normal) && turnsLeft(d, a, b, normal)) return edge;
  }
  return LONE_TRIANGLE;
}

/** Makes a box for every facet that has an area, and returns how many there are. */
export function findFacets(): i32 {
  let count = 0;
  for (let triangle = 0; triangle < triangleCount; triangle++) {
    const a = cornerOf(triangle, 0);
    const b = cornerOf(triangle, 1);
    const c = cornerOf(triangle, 2);
    const plane = planeOf(a, b, c, a);
    if (wOf(plane) === 0) continue;
    const edge = findSharedEdge(triangle, plane);
    const isQuad = edge !== LONE_TRIANGLE;
    const d = isQuad ? positionOf(vertexAcross(triangle, edge)) : a;
    const box = boxAt(count++);
    box.low = i32x4.replace_lane(least(least(a, b), least(c, d)), 3, nameOf(triangle, edge));
    box.high = withW(most(most(a, b), most(c, d)), wOf(plane) * (isQuad ? 2 : 1));
    if (isQuad) triangle++;
  }
  return count;
}

/** Writes the facet whose box has come to rest at `index`. */
export function writeFacet(index: i32): void {
  const name = i32x4.extract_lane(boxAt(index).low, 3) - NAME_BIAS;
  const triangle = name >> 2;
  const edge = name & 3;
  const a = cornerOf(triangle, edge + 1);
  const b = cornerOf(triangle, edge + 2);
  const c = cornerOf(triangle, edge);
  const d = edge === LONE_TRIANGLE ? a : positionOf(vertexAcross(triangle, edge));
  const facet = facetAt(index);
  facet.x = f32x4(xOf(a), xOf(b), xOf(c), xOf(d));
  facet.y = f32x4(yOf(a), yOf(b), yOf(c), yOf(d));
  facet.z = f32x4(zOf(a), zOf(b), zOf(c), zOf(d));
  facet.plane = planeOf(a, b, c, d);
}
