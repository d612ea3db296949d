import { countOf, InputError } from '../diagnostic.ts';
import { type Bounds, boundsOf, centreOf, diagonalOf } from '../model/bounds.ts';
import type { BakeSettings } from '../recipe/bake-settings.ts';
import { resolveDistance } from '../recipe/kinds.ts';
import { sortIntoBands } from './bands.ts';
import { effortFor } from './effort.ts';
import { type Job, type Kernel, type SharedBake, startKernel, unsigned } from './kernel.ts';
import { receiversOf, type BakeSubject } from './subject.ts';
import { measureMaterials, writeMaterials } from './materials.ts';
import { chooseUvLayout, type UvLayout } from './uv-layout.ts';

export interface PreparedBake {
  shared: SharedBake;
  /** Thread 0. */
  kernel: Kernel;
  layout: UvLayout;
  /** The map as it is being baked, in shared memory. */
  openness: Uint8Array;
}

const PAGE_BYTES = 65_536;
const MAX_PAGES = 65_536;
/** No ray goes farther inside the model's box. */
const UNLIMITED = 2;

function rangeOf(settings: BakeSettings, diagonal: number): Pick<Job, 'minDistance' | 'maxDistance'> {
  const min = resolveDistance(settings.minDistance, diagonal);
  const max = resolveDistance(settings.maxDistance, diagonal);
  if (min >= max) {
    const limits = `the minimum distance (${settings.minDistance}) must be less than the maximum (${settings.maxDistance})`;
    throw new InputError(`${limits}; the model's diagonal is ${Number(diagonal.toPrecision(4))}`);
  }
  return { minDistance: Math.min(min / diagonal, UNLIMITED), maxDistance: Math.min(max / diagonal, UNLIMITED) };
}

/** Small enough to share out among many threads. It must not depend on how many there are, or the map would too. */
function tileSideFor(size: number): number {
  if (size > 512) return 64;
  return size > 128 ? 32 : 16;
}

/** Centring and scaling let the kernels work in single precision with fixed tolerances, wherever the model is. */
function normalise(positions: Float32Array, bounds: Bounds, target: Float32Array): void {
  const [x, y, z] = centreOf(bounds);
  const scale = 1 / diagonalOf(bounds);
  for (let at = 0; at < positions.length; at += 3) {
    target[at] = (positions[at] - x) * scale;
    target[at + 1] = (positions[at + 1] - y) * scale;
    target[at + 2] = (positions[at + 2] - z) * scale;
  }
}

function growToFit({ memory, job }: SharedBake, kernel: Kernel): void {
  const pages = Math.ceil(kernel.bytesNeeded() / PAGE_BYTES);
  if (pages > MAX_PAGES) {
    const work = `${countOf(job.triangleCount, 'triangle')} at size ${job.size} on ${countOf(job.threadCount, 'thread')}`;
    throw new InputError(`baking ${work} is over the limit of 4 GB of memory`);
  }
  memory.grow(Math.max(0, pages - memory.buffer.byteLength / PAGE_BYTES));
}

/**
 * Checks the model and the settings, and lays the bake out in a memory that `threadCount` threads can share. A `spare`
 * one must be in use by no thread.
 */
export function prepareBake(
  module: WebAssembly.Module,
  subject: BakeSubject,
  settings: BakeSettings,
  threadCount: number,
  spare?: WebAssembly.Memory,
): PreparedBake {
  const { positions, normals, indices } = subject.model.mesh;
  const { size } = settings;
  const margin = subject.raw ? 0 : settings.margin;
  const receivers = receiversOf(subject);
  const layout = subject.layout ?? chooseUvLayout(receivers);
  const bounds = boundsOf(positions);
  const range = rangeOf(settings, diagonalOf(bounds));
  const tileSide = tileSideFor(size);
  const bands = sortIntoBands(receivers, layout, size, tileSide);
  const job: Job = {
    ...effortFor(settings.rays),
    ...range,
    ...measureMaterials(subject),
    threadCount,
    vertexCount: positions.length / 3,
    triangleCount: indices.length / 3,
    size,
    tileSide,
    bandEntryCount: bands.entries.length / 2,
    uOrigin: layout.uOrigin,
    vOrigin: layout.vOrigin,
    margin,
    corrects: Number(!subject.raw),
  };

  if (spare) new Uint8Array(spare.buffer).fill(0);
  const memory = spare ?? new WebAssembly.Memory({ initial: 1, maximum: MAX_PAGES, shared: true });
  const shared = { module, memory, job };
  const kernel = startKernel(shared, 0);
  growToFit(shared, kernel);

  const { buffer } = memory;
  const normalised = new Float32Array(buffer, unsigned(kernel.positions), positions.length);
  normalise(positions, bounds, normalised);
  new Float32Array(buffer, unsigned(kernel.normals)).set(normals);
  new Float32Array(buffer, unsigned(kernel.uvs)).set(layout.uvs);
  new Uint32Array(buffer, unsigned(kernel.indices)).set(indices);
  new Uint32Array(buffer, unsigned(kernel.bandStarts)).set(bands.starts);
  new Uint32Array(buffer, unsigned(kernel.bandEntries)).set(bands.entries);
  if (job.corrects) {
    writeMaterials(
      subject,
      { ...subject.model.mesh, positions: normalised },
      {
        materialWords: new Uint32Array(buffer, unsigned(kernel.materialWords)),
        cutouts: new Uint32Array(buffer, unsigned(kernel.cutouts)),
        blurs: new Float32Array(buffer, unsigned(kernel.blurs)),
        maskTexels: new Uint8Array(buffer, unsigned(kernel.maskTexels)),
      },
    );
  }
  return { shared, kernel, layout, openness: new Uint8Array(buffer, unsigned(kernel.openness), size * size) };
}
