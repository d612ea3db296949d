import { countOf, InputError } from '../diagnostic.ts';
import { boundsOf, diagonalOf, unionOf } from '../model/bounds.ts';
import { indicesOf } from '../model/parts.ts';
import { BAKE_KIND_NAMES, type BakeSettings } from '../recipe/bake-settings.ts';
import { resolveDistance } from '../recipe/kinds.ts';
import { sortIntoBands } from './bands.ts';
import { effortFor } from './effort.ts';
import { type Job, type Kernel, type SharedBake, startKernel, type Tables, tablesOf, unsigned } from './kernel.ts';
import { type KernelSpace, normalise, spaceAround } from './space.ts';
import { skyNormalsOf } from './sky-normals.ts';
import { receiversOf, type BakeSubject } from './subject.ts';
import { measureMaterials, writeMaterials } from './materials.ts';
import { chooseUvLayout, type UvLayout } from './uv-layout.ts';

export interface PreparedBake {
  shared: SharedBake;
  /** Thread 0. */
  kernel: Kernel;
  layout: UvLayout;
  space: KernelSpace;
  /** What distances in per cent are shares of. */
  diagonal: number;
  /** Whether it is the model's own AO and no more, which a GPU can bake. */
  isPlain: boolean;
  /** While these are the same, so is the tree. */
  treeInputs: unknown[];
}

const PAGE_BYTES = 65_536;
const MAX_PAGES = 65_536;
/** No ray goes farther inside the model's box. */
const UNLIMITED = 2;

function rangeOf(settings: BakeSettings, diagonal: number, unit: number): Pick<Job, 'minDistance' | 'maxDistance'> {
  const min = resolveDistance(settings.minDistance, diagonal);
  const max = resolveDistance(settings.maxDistance, diagonal);
  if (min >= max) {
    const limits = `the minimum distance (${settings.minDistance}) must be less than the maximum (${settings.maxDistance})`;
    throw new InputError(`${limits}; the model's diagonal is ${Number(diagonal.toPrecision(4))}`);
  }
  return { minDistance: Math.min(min / unit, UNLIMITED), maxDistance: Math.min(max / unit, UNLIMITED) };
}

/** Small enough to share out among many threads. It must not depend on how many there are, or the map would too. */
function tileSideFor(size: number): number {
  if (size > 512) return 64;
  return size > 128 ? 32 : 16;
}

function growToFit({ memory, job }: SharedBake, kernel: Kernel): void {
  const pages = Math.ceil(kernel.bytesNeeded() / PAGE_BYTES);
  if (pages > MAX_PAGES) {
    const work = `${countOf(job.triangleCount, 'triangle')} at size ${job.size} on ${countOf(job.threadCount, 'thread')}`;
    throw new InputError(`baking ${work} is over the limit of 4 GB of memory`);
  }
  memory.grow(Math.max(0, pages - memory.buffer.byteLength / PAGE_BYTES));
}

/** The triangles that no part has stay as zeros, which have no area. */
function writeCasters(subject: BakeSubject, space: KernelSpace, tables: Tables): void {
  const { mesh, parts } = subject.model;
  const positions = tables.floats('positions');
  normalise(mesh.positions, space, positions);
  const indices = tables.words('indices');
  for (const part of parts) indices.set(indicesOf(mesh.indices, part), 3 * part.firstTriangle);
  if (!subject.raw) writeMaterials(subject, { ...mesh, positions }, tables);
}

/**
 * Checks the model and the settings, and lays the bake out in a memory that `threadCount` threads can share. It takes
 * over that of an `earlier` bake, which must be finished and left by every thread.
 */
export async function prepareBake(
  module: WebAssembly.Module,
  subject: BakeSubject,
  settings: BakeSettings,
  threadCount: number,
  earlier?: PreparedBake,
): Promise<PreparedBake> {
  const { model, high, raw, kinds = ['ao'] } = subject;
  const { mesh } = model;
  const { size } = settings;
  const casters = subject.casters ?? high?.model ?? model;
  const casting = { ...subject, model: casters };
  const receivers = receiversOf(subject);
  const layout = subject.layout ?? chooseUvLayout(receivers);
  const bounds = boundsOf(mesh.positions);
  const diagonal = subject.diagonal ?? diagonalOf(bounds);
  const space = spaceAround(casters.mesh === mesh ? bounds : unionOf([bounds, boundsOf(casters.mesh.positions)]));
  const isPlain = !high && kinds.every((kind) => kind === 'ao');
  const detail = isPlain ? undefined : (await import('./detail.ts')).detailOf(subject, { space, bounds, diagonal });
  const treeInputs = [casters, mesh.positions, subject.masks, raw, kinds.join(), high?.model];
  const tileSide = tileSideFor(size);
  const bands = sortIntoBands(receivers, layout, size, tileSide);
  const job: Job = {
    ...effortFor(settings.rays),
    ...rangeOf(settings, diagonal, space.unit),
    ...measureMaterials(casting),
    ...detail?.job,
    threadCount,
    vertexCount: casters.mesh.positions.length / 3,
    triangleCount: casters.mesh.indices.length / 3,
    isTreeKept: Number(treeInputs.every((input, at) => input === earlier?.treeInputs[at])),
    lowVertexCount: mesh.positions.length / 3,
    lowTriangleCount: mesh.indices.length / 3,
    kinds: kinds.reduce((bits, kind) => bits | (1 << BAKE_KIND_NAMES.indexOf(kind)), 0),
    channelBytes: (subject.bits ?? 8) / 8,
    inwardRayCount: Math.max(16, settings.rays >> 3),
    size,
    tileSide,
    bandEntryCount: bands.entries.length / 2,
    uOrigin: layout.uOrigin,
    vOrigin: layout.vOrigin,
    margin: raw ? 0 : settings.margin,
    corrects: Number(!raw),
  };

  const memory = earlier?.shared.memory ?? new WebAssembly.Memory({ initial: 1, maximum: MAX_PAGES, shared: true });
  const shared = { module, memory, job };
  const kernel = startKernel(shared, 0);
  if (earlier) new Uint8Array(memory.buffer).fill(0, job.isTreeKept ? unsigned(kernel.keptBytes) : 0);
  growToFit(shared, kernel);

  const tables = tablesOf(shared, kernel);
  if (!job.isTreeKept) writeCasters(casting, space, tables);
  normalise(mesh.positions, space, tables.floats('lowPositions'));
  tables.floats('skyNormals').set(subject.raw ? mesh.normals : skyNormalsOf(mesh));
  tables.floats('uvs').set(layout.uvs);
  tables.words('lowIndices').set(mesh.indices);
  tables.words('bandStarts').set(bands.starts);
  tables.words('bandEntries').set(bands.entries);
  detail?.write(tables);
  return { shared, kernel, layout, space, diagonal, isPlain, treeInputs };
}
