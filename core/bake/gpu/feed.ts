import { type Kernel, unsigned } from '../kernel.ts';
import type { PreparedBake } from '../prepare.ts';
import { type GpuSetup, SPOT_BYTES } from './setup.ts';

type Value =
  | 'firstNode'
  | 'nodeCount'
  | 'firstFacet'
  | 'facetCount'
  | 'facetSurfaces'
  | 'cutouts'
  | 'maskTexels'
  | 'spots'
  | 'places'
  | 'tallies'
  | 'SLICE_CAPACITY';

/** What the kernels export for a bake on a GPU. */
export interface GpuKernel extends Kernel, Record<Value, WebAssembly.Global> {
  measureTree: () => number;
  gatherSlice: (most: number) => number;
  gatheredShare: () => number;
  storeSlice: (count: number) => void;
}

export interface Slice {
  /** A view that the next slice overwrites. */
  spots: Uint8Array;
  /** How much of the map is baked once this slice and those before it are stored, from 0 to 1. */
  share: number;
  store(tallies: Uint32Array): void;
}

/** Carries a bake between the kernels' memory and a GPU. */
export interface Feed {
  setup: GpuSetup;
  /** Rasterises up to `most` more texels, if any are left. */
  nextSlice(most: number): Slice | undefined;
}

const NODE_BYTES = 128;
const FACET_BYTES = 64;
const CUTOUT_BYTES = 48;

/** The tree must be built. */
export function feedOf(bake: PreparedBake, rays: number): Feed {
  const kernel = bake.kernel as GpuKernel;
  const { memory, job } = bake.shared;
  const valueOf = (name: Value): number => unsigned(kernel[name]);
  const bytesAt = (name: Value, length: number): Uint8Array => new Uint8Array(memory.buffer, valueOf(name), length);
  const wordsAt = (name: Value, length: number): Uint32Array => new Uint32Array(memory.buffer, valueOf(name), length);

  const treeDepth = kernel.measureTree();
  const hasHoles = job.cutoutCount > 0;
  const tables = [
    bytesAt('firstNode', valueOf('nodeCount') * NODE_BYTES),
    bytesAt('firstFacet', valueOf('facetCount') * FACET_BYTES),
    bytesAt('facetSurfaces', hasHoles ? valueOf('facetCount') * 4 : 0),
    bytesAt('cutouts', job.cutoutCount * CUTOUT_BYTES),
    bytesAt('maskTexels', job.maskTexelCount),
  ];
  const { minDistance, maxDistance } = job;
  const sliceCapacity = valueOf('SLICE_CAPACITY');

  function nextSlice(most: number): Slice | undefined {
    const count = kernel.gatherSlice(Math.min(most, sliceCapacity));
    if (count === 0) return undefined;
    const places = wordsAt('places', count).slice();
    function store(tallies: Uint32Array): void {
      wordsAt('places', count).set(places);
      wordsAt('tallies', count).set(tallies);
      kernel.storeSlice(count);
    }
    return { spots: bytesAt('spots', count * SPOT_BYTES), share: kernel.gatheredShare(), store };
  }

  return { setup: { tables, treeDepth, hasHoles, rays, minDistance, maxDistance, sliceCapacity }, nextSlice };
}
