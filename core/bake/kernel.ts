import type * as Imports from './kernels/job.ts';

// AssemblyScript's numbers, so that TypeScript can read what the kernels import.
declare global {
  type i32 = number;
  type u32 = number;
  type f32 = number;
  type f64 = number;
}

/** What every thread is told. */
export type Job = Omit<typeof Imports, 'thread' | keyof DetailJob> & Partial<DetailJob>;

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
