// The kernels' side of a bake on a GPU: texels go out in slices, and come back as counts of open rays.

export { gatherSlice, gatheredShare, openCounts, places, SLICE_CAPACITY, spots, storeSlice } from './gpu-slices';
export { facetCount, firstFacet, firstNode, measureTree, nodeCount } from './gpu-tree';
