// The layout of the bounding volume hierarchy: four children to a node, up to four facets to a leaf.

import { triangleCount } from './job';
import { shared } from './memory';
import { allX, allY, allZ, gap, least, minus, most, squaredLengths, times } from './simd';

/** Each field has a lane for each child. A missing child has a box far outside the model and a link of 0. */
@unmanaged
export class Node {
  lowX: v128;
  lowY: v128;
  lowZ: v128;
  highX: v128;
  highY: v128;
  highZ: v128;
  /** The area of the largest facet below the child. */
  largestArea: v128;
  /** See `nodeLink` and `leafLink`. */
  links: v128;

  /** The squared distance from each child's box to the box from `low` to `high`. */
  @inline
  squaredGaps(low: v128, high: v128): v128 {
    return squaredLengths(
      gap(minus(this.lowX, allX(high)), minus(this.highX, allX(low))),
      gap(minus(this.lowY, allY(high)), minus(this.highY, allY(low))),
      gap(minus(this.lowZ, allZ(high)), minus(this.highZ, allZ(low))),
    );
  }

  /** Whether a ray from x, y, z is in each child's box somewhere between two distances. Each argument fills all lanes. */
  @inline
  crossings(x: v128, y: v128, z: v128, inverseX: v128, inverseY: v128, inverseZ: v128, from: v128, to: v128): v128 {
    const x0 = times(minus(this.lowX, x), inverseX);
    const x1 = times(minus(this.highX, x), inverseX);
    const y0 = times(minus(this.lowY, y), inverseY);
    const y1 = times(minus(this.highY, y), inverseY);
    const z0 = times(minus(this.lowZ, z), inverseZ);
    const z1 = times(minus(this.highZ, z), inverseZ);
    const entry = most(most(least(x0, x1), least(y0, y1)), most(least(z0, z1), from));
    const exit = least(least(most(x0, x1), most(y0, y1)), least(most(z0, z1), to));
    return f32x4.le(entry, exit);
  }

  /** The same for a ray that is given as vectors. */
  @inline
  crossingsOf(origin: v128, inverse: v128, from: v128, to: v128): v128 {
    return this.crossings(
      allX(origin),
      allY(origin),
      allZ(origin),
      allX(inverse),
      allY(inverse),
      allZ(inverse),
      from,
      to,
    );
  }

  @inline
  link(child: i32): i32 {
    return load<i32>(changetype<usize>(this) + child * 4, offsetof<Node>('links'));
  }
}

export const LEAF_SIZE: i32 = 4;
export const ROOT: i32 = 0;
export const MAX_DEPTH: i32 = 64;
/** A node has four children, or else five facets and more. */
export const nodeCapacity = triangleCount / 3 + 1;

const nodes = shared(nodeCapacity, offsetof<Node>());

export function nodeAt(index: i32): Node {
  return changetype<Node>(nodes + usize(index) * offsetof<Node>());
}

export function nodeLink(index: i32): i32 {
  return index << 4;
}

/** The low four bits have a 1 for each facet of the leaf. */
export function leafLink(firstFacet: i32, count: i32): i32 {
  return (firstFacet << 4) | ((1 << count) - 1);
}

/** The index of the node, or of the leaf's first facet. */
export function targetOf(link: i32): i32 {
  return link >> 4;
}

/** 0 for a link to a node. */
export function facetLanesOf(link: i32): i32 {
  return link & 15;
}
