// Closes the directions that a masked facet hides. The tables say which meet it, and its mask is read for each of those.

import { centre } from './cell-shape';
import { facetAt, surfaceOfFacet } from './facets';
import { binDirections, fromFrame, worldDirection } from './frame';
import { MASK_BYTES } from './mask';
import { dot, plus, scaled } from './simd';
import { isHoleAt } from './surfaces';

/** `position` is the viewer's, in the cell's frame. `met` has the directions in which it sees the facet's outline. */
export function closeSolidParts(index: i32, position: v128, open: usize, met: usize): void {
  binDirections();
  const facet = facetAt(index);
  const surface = surfaceOfFacet(index);
  const origin = plus(centre, fromFrame(position));
  const depth = facet.depthFrom(origin);
  for (let at = 0; at < MASK_BYTES; at += 8) {
    let stillOpen = load<u64>(open + at);
    for (let bits = stillOpen & load<u64>(met + at); bits !== 0; bits &= bits - 1) {
      const direction = inline.always(worldDirection(at * 8 + i32(ctz(bits))));
      const point = plus(origin, scaled(direction, depth / dot(facet.plane, direction)));
      stillOpen ^= u64(!inline.always(isHoleAt(surface, point))) << ctz(bits);
    }
    store<u64>(open + at, stillOpen);
  }
}
