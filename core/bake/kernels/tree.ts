// The layout of the bounding volume hierarchy: four children to a node, up to four facets to a leaf.

import { triangleCount } from './job';
import { shared } from './memory';
import { gap, minus, squaredLengths, allX, allY, allZ } from './simd';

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
