// Closes the directions that a masked facet hides.
//
// Reading one texel of the mask for each direction would leave grain. So a direction reads how solid a patch is, and a
// viewer adds up those shares and closes a direction for each whole one.

import { centre } from './cell-shape';
import { facetAt, surfaceOfFacet } from './facets';
import { binDirections, fromFrame, worldDirection } from './frame';
import { directionCount } from './job';
import { MASK_BYTES } from './mask';
import { dot, plus, scaled } from './simd';
import { solidityAt } from './materials';
import { VIEWER_OPENINGS, VIEWER_SOLIDITY, VIEWER_Y, VIEWER_Z } from './viewers';

/** The width of the patch at a distance of 1: a few times the gap between directions. */
const PATCH_WIDTH: f32 = 7 / sqrt(f32(directionCount));

/** Returns 1 if a viewer's ray stops at a masked surface that it meets at a distance, and 0 if it passes. */
export function stopsAt(viewer: usize, surface: i32, origin: v128, direction: v128, distance: f32): i32 {
  const point = plus(origin, scaled(direction, distance));
  const sum = load<f32>(viewer, VIEWER_SOLIDITY) + inline.always(solidityAt(surface, point, distance * PATCH_WIDTH));
  store<f32>(viewer, sum - floor(sum), VIEWER_SOLIDITY);
  return i32(sum >= 1);
}

/** `outline` has the directions in which the viewer sees the facet, holes and all. */
export function closeSolidParts(index: i32, viewer: usize, outline: usize): void {
  binDirections();
  const facet = facetAt(index);
  const surface = surfaceOfFacet(index);
  const open = load<usize>(viewer, VIEWER_OPENINGS);
  const origin = plus(
    centre,
    fromFrame(f32x4(load<f32>(viewer), load<f32>(viewer, VIEWER_Y), load<f32>(viewer, VIEWER_Z), 0)),
  );
  const depth = facet.depthFrom(origin);
  for (let at = 0; at < MASK_BYTES; at += 8) {
    let stillOpen = load<u64>(open + at);
    for (let bits = stillOpen & load<u64>(outline + at); bits !== 0; bits &= bits - 1) {
      const direction = inline.always(worldDirection(at * 8 + i32(ctz(bits))));
      const distance = abs(depth / dot(facet.plane, direction));
      stillOpen ^= u64(inline.always(stopsAt(viewer, surface, origin, direction, distance))) << ctz(bits);
    }
    store<u64>(open + at, stillOpen);
  }
}
