/** All that a GPU needs before it can trace. Lengths are shares of the model's diagonal. */
export interface GpuScene {
  /** What rays can hit, in the order of the bindings in occlusion.wgsl. */
  tables: Uint8Array[];
  treeDepth: number;
  rays: number;
  minDistance: number;
  maxDistance: number;
  /** The most spots that a slice will hold. */
  sliceCapacity: number;
}

export const SPOT_BYTES = 16;

export interface TracedSlice {
  /** For each spot, how many of its rays hit nothing. */
  openCounts: Uint32Array;
  /** How long the GPU took, not counting the wait for earlier slices. */
  milliseconds: number;
}
