// The kernels' side of a bake on a GPU: texels go out in slices, and come back as tallies of their rays.

export { gatherSlice, gatheredShare, places, SLICE_CAPACITY, spots, storeSlice, tallies } from './gpu-slices';
export { facetCount, facetSurfaces, firstFacet, firstNode, measureTree, nodeCount } from './gpu-tree';
