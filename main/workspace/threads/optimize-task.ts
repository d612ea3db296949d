import { crc32 } from 'node:zlib';
import { summarise } from '../../../core/checks/summary.ts';
import type { Diagnostic } from '../../../core/diagnostic.ts';
import { dirname, join } from '../../../core/files/paths.ts';
import { levelCountOf } from '../../../core/formats/gltf/levels.ts';
import { drawCallsOf } from '../../../core/geometry/draw-calls.ts';
import { outOfEngineSpace } from '../../../core/geometry/engine-space.ts';
import { getOrInsert } from '../../../core/memoize.ts';
import type { Level } from '../../../core/model/levels.ts';
import { mapsOf, NORMAL_SLOTS, type MapRef, type Material } from '../../../core/model/material.ts';
import type { ImageHandle, LoadedMaterial, OptimizedLevel, Progress } from '../../../core/protocol.ts';
import { MOST_LEVELS } from '../../../core/recipe/kinds.ts';
import { convertOne, type ConvertJob } from '../../../pipeline/convert/convert-one.ts';
import { DiskFiles } from '../../../pipeline/files/disk-files.ts';
import { bytesOf, imageRequestFor, type ImageRequest } from '../../../pipeline/images/load-image.ts';
import { geometryOf } from '../../../pipeline/open/geometry.ts';
import { meshBytesOf } from '../../../pipeline/open/mesh-bytes.ts';
import { ensureTangents, openModel } from '../../../pipeline/open/open-model.ts';
import type { TaskControl } from '../../../pipeline/threads/serve-tasks.ts';
import type { Blobs } from '../session/state-store.ts';
import { loadShownImage } from './shown-image.ts';

export interface OptimizeTask {
  /** Its output is in a folder of its own. */
  job: ConvertJob;
  /** The images that the caller still has, which are not decoded again. */
  known: ImageHandle[];
}

export interface ReadBack {
  /** None, when the export failed. */
  levels: OptimizedLevel[];
  meshBytes: number;
  /** Without the images that were known. */
  blobs: Blobs;
  /** What was written, and the maps that it names. */
  files: string[];
  reads: string[];
  diagnostics: Diagnostic[];
}

/** Exports a model, and opens what was written as any other model is opened. */
export async function optimize(
  { job, known }: OptimizeTask,
  { signal, tell }: TaskControl<Progress>,
): Promise<ReadBack> {
  const onProgress = (share: number): void => tell({ label: 'Optimizing', share });
  const { written, levels, diagnostics, dependencies, search } = await convertOne(job, { signal, onProgress });
  const [reader, read] = [new ExportReader(job, known, search?.found ?? []), [] as OptimizedLevel[]];
  if (written.length > 0) {
    tell({ label: 'Reading the export' });
    for (let at = 0; at < Math.max(levels?.length ?? 1, reader.heldLevels); at++) {
      signal.throwIfAborted();
      read.push(await reader.level(at, levels?.[at]));
    }
  }
  const meshBytes = [...reader.meshBytes.values()].reduce((sum, bytes) => sum + bytes, 0);
  return {
    levels: read,
    meshBytes,
    blobs: [...reader.blobs],
    files: [...written, ...reader.named],
    reads: [...dependencies.keys()],
    diagnostics,
  };
}

class ExportReader {
  readonly blobs = new Map<string, Uint8Array>();
  /** By file, since a GLB has all its levels in one. */
  readonly meshBytes = new Map<string, number>();
  /** The model's own maps that a `.bin` only names. */
  readonly named = new Set<string>();
  /** Of a GLB that was read. It may have kept those of its source, which the export does not list. */
  heldLevels = 0;
  private readonly files = new DiskFiles();
  private readonly images: Map<string, Promise<ImageHandle>>;

  constructor(
    private readonly job: ConvertJob,
    known: ImageHandle[],
    private readonly ownMaps: (string | null)[],
  ) {
    this.images = new Map(known.map((handle) => [handle.key, Promise.resolve(handle)]));
  }

  async level(level: number, made: Level | undefined): Promise<OptimizedLevel> {
    const { output, recipe } = this.job;
    const { variant } = recipe.settings;
    const input = { origin: 'disk', path: made?.file ?? output, root: dirname(output) } as const;
    const opened = await openModel({ ...input, choices: [], variant, level, keepsPaint: true }, this.files);
    this.heldLevels = Math.min(levelCountOf(opened.asset), 1 + MOST_LEVELS);
    const model = outOfEngineSpace(await ensureTangents(opened), recipe.settings);
    const { geometry, bytes } = geometryOf(model);
    this.blobs.set(geometry, bytes);
    this.meshBytes.set(input.path, meshBytesOf(opened));
    return {
      geometry,
      materials: await Promise.all(model.materials.map((material) => this.withImages(material))),
      triangles: summarise(model).triangles,
      drawCalls: drawCallsOf(model),
      loss: made && { error: made.error, errorShare: made.errorShare },
    };
  }

  private async withImages(material: Material): Promise<LoadedMaterial> {
    const maps = mapsOf(material).map(async ([slot, stored]) => {
      const map = this.fromItsPlace(stored);
      const { embedded: _, ...rest } = map;
      const request = imageRequestFor(slot, map);
      const image = request && (await this.imageOf(request));
      // An export has green up, like a baked map, so Flip green must not turn it again.
      return [
        slot,
        { ...rest, image, isChosen: false, ...(NORMAL_SLOTS.includes(slot) && { isBaked: true }) },
      ] as const;
    });
    return { ...material, maps: Object.fromEntries(await Promise.all(maps)) };
  }

  /** A `.bin` names those from the folder that it is meant for. */
  private fromItsPlace(map: MapRef): MapRef {
    const found = this.job.meantFor && join(this.job.meantFor, map.asked);
    if (map.found !== null || !found || !this.ownMaps.includes(found)) return map;
    this.named.add(found);
    return { ...map, found };
  }

  /** Its key is by content, so a map that the last export had too stays on the GPU. */
  private imageOf(request: ImageRequest): Promise<ImageHandle> {
    const { path: _, embedded: __, ...how } = request;
    const file = bytesOf(request, this.files);
    const key = `exported-${crc32(file)}-${file.length}-${crc32(JSON.stringify(how))}`;
    return getOrInsert(this.images, key, async () => {
      const { bytes, ...details } = await loadShownImage(request, this.files);
      this.blobs.set(key, bytes);
      return { ...details, key };
    });
  }
}
