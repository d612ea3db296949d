// Where the built tree lies, so that the host can upload it as it is.

import { facetAt } from './facets';
import { facetLanesOf, nodeAt, ROOT, targetOf } from './tree';

export const firstNode = changetype<usize>(nodeAt(0));
export const firstFacet = changetype<usize>(facetAt(0));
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

/** Sets the counts, and returns how many levels of nodes there are. Called once. */
export function measureTree(): i32 {
  return measureBelow(ROOT);
}
