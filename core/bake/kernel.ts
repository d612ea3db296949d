/** What every thread is told. `kernels/job.ts` declares the same names. Lengths are shares of the model's diagonal. */
export type Job = Effort & {
  threadCount: number;
  vertexCount: number;
  triangleCount: number;
  /** The side of the map, in texels. */
  size: number;
  /** The side of the squares that threads take one at a time: at most 64. */
  tileSide: number;
  bandEntryCount: number;
  /** The corner of the UV tile that the map covers. */
  uOrigin: number;
  vOrigin: number;
  minDistance: number;
  maxDistance: number;
  margin: number;
  /** 1 for the corrections, and 0 for the plain definition. */
  corrects: number;
  /** See `materials.ts`. */
  cutoutCount: number;
  maskTexelCount: number;
};

/** What a number of rays buys. */
export type Effort = {
  /** Directions in one round: at most 512. */
  directionCount: number;
  /** Each round turns the directions about the normal. */
  roundCount: number;
  /** The longest side of a cell, in texels. */
  cellSide: number;
  /** A facet is near within this many radii of a cell. */
  nearReach: number;
  /** A cell is split when it has more near facets than this over the root of its texel count. */
  nearBudget: number;
  /** The usual error of a texel before denoising, in 0..1. */
  noise: number;
};

type MeshTable = 'positions' | 'normals' | 'uvs' | 'indices' | 'bandStarts' | 'bandEntries';
type MaterialTable = 'materialWords' | 'cutouts' | 'blurs' | 'maskTexels';

/** A thread's instance of `kernels/index.ts`. Each global is the address of a table. */
export interface Kernel extends Record<MeshTable | MaterialTable | 'openness', WebAssembly.Global> {
  work: () => number;
  fillMargin: () => number;
  progress: () => number;
  bytesNeeded: () => number;
}

/** All that a thread needs to join a bake. It can be posted. */
export interface SharedBake {
  module: WebAssembly.Module;
  memory: WebAssembly.Memory;
  job: Job;
}

export function startKernel({ module, memory, job }: SharedBake, thread: number): Kernel {
  return new WebAssembly.Instance(module, { env: { memory }, job: { ...job, thread } }).exports as unknown as Kernel;
}

/** Addresses and counts come out of WebAssembly as signed numbers. */
export function unsigned(exported: WebAssembly.Global): number {
  return (exported.value as number) >>> 0;
}
