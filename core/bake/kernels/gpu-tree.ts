// Where the built tree lies, so that the host can upload it as it is.

import { facetAt, surfaceOfFacet } from './facets';
import { cutoutCount, triangleCount } from './job';
import { shared } from './memory';
import { facetLanesOf, nodeAt, ROOT, targetOf } from './tree';

export const firstNode = changetype<usize>(nodeAt(0));
export const firstFacet = changetype<usize>(facetAt(0));
/** Only there when something has holes. */
export const facetSurfaces = shared(cutoutCount > 0 ? triangleCount : 0, 4);
export let nodeCount = 0;
export let facetCount = 0;

function measureBelow(index: i32): i32 {
  nodeCount++;
  let depth = 0;
  for (let child = 0; child < 4; child++) {
    const link = nodeAt(index).link(child);
    if (facetLanesOf(link)) facetCount += popcnt(facetLanesOf(link));
    else if (link) depth = max(depth, measureBelow(targetOf(link)));
  }
  return depth + 1;
}

/** Sets the counts and `facetSurfaces`, and returns how many levels of nodes there are. Called once. */
export function measureTree(): i32 {
  const depth = measureBelow(ROOT);
  if (cutoutCount > 0) {
    for (let facet = 0; facet < facetCount; facet++) store<i32>(facetSurfaces + facet * 4, surfaceOfFacet(facet));
  }
  return depth;
}
