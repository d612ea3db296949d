/** All that a GPU needs before it can trace. Lengths are shares of the model's diagonal. */
export interface GpuSetup {
  /** What rays can hit, in the order of the bindings in occlusion.wgsl and holes.wgsl. Some may be empty. */
  tables: Uint8Array[];
  treeDepth: number;
  hasHoles: boolean;
  rays: number;
  minDistance: number;
  maxDistance: number;
  /** The most spots that a slice will hold. */
  sliceCapacity: number;
}

export const SPOT_BYTES = 20;

export interface TracedSlice {
  /** For each spot, as trace.wgsl writes them. */
  tallies: Uint32Array;
  /** How long the GPU took, not counting the wait for earlier slices. */
  milliseconds: number;
}
