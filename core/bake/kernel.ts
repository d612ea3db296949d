/** What every thread is told. `kernels/job.ts` declares the same names. Lengths are in `KernelSpace`. */
export type Job = Effort &
  Partial<DetailJob> & {
    threadCount: number;
    /** Of the casters. */
    vertexCount: number;
    triangleCount: number;
    /** 1 when the memory holds the casters and their tree already. */
    isTreeKept: number;
    lowVertexCount: number;
    lowTriangleCount: number;
    /** A bit for each kind, in the order of `BAKE_KIND_NAMES`. */
    kinds: number;
    channelBytes: number;
    /** For thickness. */
    inwardRayCount: number;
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

/** All zero for a model's own AO. See `detail.ts`. */
const NO_DETAIL = {
  hasHigh: 0,
  hasCage: 0,
  isReachFound: 0,
  sourcePartCount: 0,
  sourceUvCount: 0,
  sourceColourCount: 0,
  sourceTangentCount: 0,
  colourTexelCount: 0,
  creaseCount: 0,
  creaseSlotCount: 0,
  creaseWidth: 0,
  curvatureRadius: 0,
};

export type DetailJob = typeof NO_DETAIL;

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

type CasterTable = 'positions' | 'indices' | 'materialWords' | 'cutouts' | 'blurs' | 'maskTexels';
type ReceiverTable = 'lowPositions' | 'skyNormals' | 'uvs' | 'lowIndices' | 'bandStarts' | 'bandEntries' | 'coverage';
type AimTable = 'lowNormals' | 'tangents' | 'aims' | 'lowGroups' | 'reach' | 'boxMapping';
type SourceTable = 'sourceNormals' | 'partNumbers' | 'sourceParts' | 'creases' | 'creaseStarts';
type PaintTable = 'sourceUvs' | 'sourceColours' | 'colourTexels' | 'linearValues';
type BumpTable = 'bumpParts' | 'sourceTangents' | 'signedValues';
type Table = BumpTable | CasterTable | ReceiverTable | AimTable | SourceTable | PaintTable;

/** A thread's instance of `kernels/index.ts`. Each global is the address of a table. */
export interface Kernel extends Record<Table | 'keptBytes', WebAssembly.Global> {
  work: () => number;
  reserveTiles: () => void;
  releaseTiles: (areShaded: boolean) => void;
  workOnTree: () => number;
  survey: (triangle: number, b: number, c: number, within: number) => number;
  mapOf: (kind: number) => number;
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
  return new WebAssembly.Instance(module, { env: { memory }, job: { ...NO_DETAIL, ...job, thread } })
    .exports as unknown as Kernel;
}

/** Addresses and counts come out of WebAssembly as signed numbers. */
export function unsigned(exported: WebAssembly.Global): number {
  return (exported.value as number) >>> 0;
}

/** Views from the start of a table to the end of the memory. */
export interface Tables {
  bytes(table: Table): Uint8Array;
  words(table: Table): Uint32Array;
  floats(table: Table): Float32Array;
}

export function tablesOf({ memory }: SharedBake, kernel: Kernel): Tables {
  return {
    bytes: (table) => new Uint8Array(memory.buffer, unsigned(kernel[table])),
    words: (table) => new Uint32Array(memory.buffer, unsigned(kernel[table])),
    floats: (table) => new Float32Array(memory.buffer, unsigned(kernel[table])),
  };
}
