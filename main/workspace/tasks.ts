import { crc32 } from 'node:zlib';
import type { BakePlan } from '../../core/bake/plan.ts';
import { toDiagnostic, type Diagnostic } from '../../core/diagnostic.ts';
import { isInside } from '../../core/files/paths.ts';
import { viewBin } from '../../core/formats/bin/view-bin.ts';
import { writeBin } from '../../core/formats/bin/write-bin.ts';
import type { Companion } from '../../core/formats/companions.ts';
import { hasAlpha, isImagePath, solidTexels } from '../../core/images/image.ts';
import type { DeclaredMaps } from '../../core/maps/find-maps.ts';
import type { Packing } from '../../core/maps/packing.ts';
import { createMapRef, type Material } from '../../core/model/material.ts';
import { summarise, type ModelSummary } from '../../core/model/summary.ts';
import type { ImageHandle, ListedModels, Loading, SceneMaterial } from '../../core/protocol.ts';
import { DiskFiles, stampOf, statOf, type Dependencies } from '../files/disk-files.ts';
import type { Bake, BakedMap } from '../jobs/bake-maps.ts';
import type { ConvertRequest, ConvertSummary } from '../jobs/convert/convert-all.ts';
import type { ExportRequest, ExportResult } from '../jobs/export-model.ts';
import { listFiles, looksLikeModel } from '../jobs/list-assets.ts';
import { loadImage, type ImageRequest } from '../jobs/load-image.ts';
import { loadSkybox, type LoadedSkybox } from '../jobs/load-skybox.ts';
import {
  declareMaps,
  ensureTangents,
  locateCompanions,
  locateMaps,
  readSource,
  type FoundMaps,
  type ModelRequest,
} from '../jobs/open-model.ts';
import type { EffectReading, EffectRequest } from './effect-task.ts';
import type { BakeNews, LiveBakeJob } from './live-bake.ts';
import type { Preview } from './view-tasks.ts';

/** A result or the reason for none, and either way what it was made from. */
export interface Outcome<Value> {
  value?: Value;
  error?: Diagnostic;
  dependencies: Dependencies;
}

/** A task that pauses can hear that it is cancelled, which spares its thread. */
export interface TaskControl<News = unknown> {
  signal: AbortSignal;
  tell: (news: News) => void;
}

/** What it takes to look for a model's maps again. */
export interface MapSource {
  declared: DeclaredMaps;
  companions: Companion[];
}

export interface MapSearch extends FoundMaps {
  /** When this changes, the model has to be read again: its tangents or its material library would differ. */
  signature: string;
}

export interface LoadedModel extends MapSource {
  /** A `.bin` with no maps. */
  bytes: Uint8Array;
  format: string;
  summary: ModelSummary;
  diagnostics: Diagnostic[];
  maps: Outcome<MapSearch>;
}

export type ModelReading = Outcome<LoadedModel> & { companions: Companion[] };

export type LoadedImage = Omit<ImageHandle, 'key'> & { bytes: Uint8Array };

async function attempt<Value>(
  file: string,
  work: (files: DiskFiles) => Promise<Value> | Value,
): Promise<Outcome<Value>> {
  const files = new DiskFiles();
  try {
    return { value: await work(files), dependencies: files.dependencies };
  } catch (error) {
    return { error: toDiagnostic(error, file), dependencies: files.dependencies };
  }
}

/** The page gets to see whatever is listed, so a link must not bring in what lies elsewhere. */
function filesInside(folder: string, files: DiskFiles): string[] {
  const realFolder = files.realPath(folder);
  return listFiles(folder, files).filter((path) => isInside(realFolder, files.realPath(path)));
}

/** The work of the workspace that must not block its thread. Each runs in a worker. */
export const TASKS = {
  async loadModel(
    request: ModelRequest & { needsTangents?: boolean },
    { tell }: TaskControl<Loading['step']>,
  ): Promise<ModelReading> {
    const companions: Companion[] = [];
    const outcome = await attempt(request.path, async (files): Promise<LoadedModel> => {
      const source = await readSource(request, files, companions);
      const mapSource = { declared: await declareMaps(request, source), companions };
      const maps = await TASKS.findMaps({ request, source: mapSource });
      const materials = maps.value?.materials ?? source.model.materials;
      const bumped = materials.map((each) => ({ ...each, maps: { normal: createMapRef(''), ...each.maps } }));
      tell('Preparing');
      const model = await ensureTangents(
        { ...source.model, materials: request.needsTangents ? bumped : materials },
        source.isFinished,
      );
      const bytes = writeBin({ ...model, materials: materials.map((material) => ({ ...material, maps: {} })) }, crc32);
      return {
        ...mapSource,
        format: source.format,
        bytes,
        summary: summarise(model),
        diagnostics: source.diagnostics,
        maps,
      };
    });
    // The folders searched are left to `findMaps`, or saving a map beside a large model would read the model again.
    const read = [
      request.path,
      ...(outcome.value?.companions.map(({ found }) => found) ?? outcome.dependencies.keys()),
    ];
    return {
      ...outcome,
      companions,
      dependencies: new Map([...outcome.dependencies].filter(([path]) => read.includes(path))),
    };
  },

  findMaps({ request, source }: { request: ModelRequest; source: MapSource }): Promise<Outcome<MapSearch>> {
    return attempt(request.path, (files) => {
      const found = locateMaps(request, source.declared, files);
      const signature = JSON.stringify([
        found.materials.map(({ maps: { normal } }) => normal && [normal.uv, normal.transform]),
        locateCompanions(request, source.companions, files),
        request.choices.some((choice) => choice.slot === 'ao'),
      ]);
      return { ...found, signature };
    });
  },

  loadImage(request: ImageRequest): Promise<Outcome<LoadedImage>> {
    return attempt(request.path, async (files): Promise<LoadedImage> => {
      const image = await loadImage(request, files);
      const isTranslucent = hasAlpha(image);
      const solid = isTranslucent ? solidTexels(image, 'alpha') : undefined;
      // A copy, because memory that a native decoder owns cannot be handed to another thread.
      return {
        width: image.width,
        height: image.height,
        layers: image.layers,
        channels: 4,
        hasAlpha: isTranslucent,
        holes: solid?.includes(0) ? crc32(solid) : undefined,
        isAllHoles: solid?.includes(1) === false,
        bytes: new Uint8Array(image.pixels),
      };
    });
  },

  loadSkybox(path: string): Promise<Outcome<LoadedSkybox>> {
    return attempt(path, (files) => loadSkybox(path, files));
  },

  readEffect(request: EffectRequest): Promise<Outcome<EffectReading>> {
    return attempt(request.file, async (files) => (await import('./effect-task.ts')).readEffect(request, files));
  },

  listModels(folder: string): Promise<Outcome<ListedModels>> {
    return attempt(folder, (files) =>
      filesInside(folder, files)
        .filter(looksLikeModel)
        .map((path) => [path, stampOf(statOf(path))]),
    );
  },

  listImages(folder: string): Promise<Outcome<string[]>> {
    return attempt(folder, (files) => filesInside(folder, files).filter(isImagePath));
  },

  preview({ path, root, name }: { path: string; root?: string; name: string }): Promise<Outcome<Preview>> {
    return attempt(path, async (files) => (await import('./view-tasks.ts')).previewOf(path, root, name, files));
  },

  async findJunctions(geometry: Uint8Array): Promise<{ bytes: Uint8Array }> {
    return (await import('./view-tasks.ts')).junctionsOf(geometry);
  },

  async packMaps({
    materials,
    pixels,
  }: {
    materials: SceneMaterial[];
    pixels: Map<string, Uint8Array>;
  }): Promise<Packing> {
    return (await import('./view-tasks.ts')).packScene(materials, pixels);
  },

  async planBake(geometry: Uint8Array): Promise<BakePlan> {
    return (await import('../../core/bake/plan.ts')).planBake(viewBin(geometry));
  },

  async rehearseBake(geometry: Uint8Array): Promise<object> {
    return attempt('', async () => (await import('./live-bake.ts')).rehearse(geometry));
  },

  async unwrap({ geometry, size }: { geometry: Uint8Array; size: number }): Promise<{ bytes: Uint8Array }> {
    const { unwrap } = await import('../../core/geometry/unwrap.ts');
    return { bytes: writeBin(await unwrap(viewBin(geometry), size)) };
  },

  bake(job: LiveBakeJob, control: TaskControl<BakeNews>): Promise<Outcome<Bake>> {
    return attempt(job.path, async (files) => (await import('./live-bake.ts')).bakeLive(job, control, files));
  },

  async convertAll(request: ConvertRequest, { signal, tell }: TaskControl<number>): Promise<ConvertSummary> {
    const { convertAll } = await import('../jobs/convert/convert-all.ts');
    return convertAll(request, { signal, onProgress: tell });
  },

  exportModel(
    job: Omit<ExportRequest, 'model' | 'occlusion'> & {
      geometry: Uint8Array;
      materials: Material[];
      maps: BakedMap[];
      strength: number;
    },
  ): Promise<Outcome<ExportResult>> {
    return attempt(job.output, async (files) => {
      const { exportModel } = await import('../jobs/export-model.ts');
      const { encodeMaps } = await import('../jobs/bake-maps.ts');
      const { maps, strength, geometry, materials } = job;
      const occlusion = await encodeMaps(maps, strength);
      return exportModel({ ...job, model: { ...viewBin(geometry), materials }, occlusion }, files);
    });
  },
};

export type TaskName = keyof typeof TASKS;
export type TaskInput<Name extends TaskName> = Parameters<(typeof TASKS)[Name]>[0];
export type TaskNews<Name extends TaskName> =
  Parameters<(typeof TASKS)[Name]> extends [unknown, TaskControl<infer News>] ? News : never;
export type TaskOutput<Name extends TaskName> = Awaited<ReturnType<(typeof TASKS)[Name]>>;
