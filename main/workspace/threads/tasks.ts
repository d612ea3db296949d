import { crc32 } from 'node:zlib';
import type { BakePlan } from '../../../core/bake/plan.ts';
import type { Effect } from '../../../core/effects/effect.ts';
import { isInside } from '../../../core/files/paths.ts';
import { viewBin } from '../../../core/formats/bin/view-bin.ts';
import { writeBin } from '../../../core/formats/bin/write-bin.ts';
import { hasAlpha, isImagePath, solidTexels } from '../../../core/images/image.ts';
import type { Packing } from '../../../core/maps/packing.ts';
import type { Material } from '../../../core/model/material.ts';
import type { ImageHandle, ListedModels, LoadedMaterial } from '../../../core/protocol.ts';
import { stampOf, statOf, type DiskFiles } from '../../../pipeline/files/disk-files.ts';
import type { Bake, BakedMap } from '../../../pipeline/bake/bake-maps.ts';
import type { ConvertRequest, ConvertSummary } from '../../../pipeline/convert/convert-all.ts';
import type { ExportRequest, ExportResult } from '../../../pipeline/export/export-request.ts';
import { looksLikeModel, walkFiles } from '../../../pipeline/open/list-assets.ts';
import { loadImage, type ImageRequest } from '../../../pipeline/images/load-image.ts';
import { loadSkybox, type LoadedSkybox } from '../../../pipeline/images/load-skybox.ts';
import type { EffectReading, EffectRequest } from './effect-task.ts';
import type { BakeNews, LiveBakeJob } from './bake-task.ts';
import { findMaps, loadModel } from './model-tasks.ts';
import { attempt, type Outcome, type TaskControl } from './task.ts';
import type { Preview } from './view-tasks.ts';

export type LoadedImage = Omit<ImageHandle, 'key'> & { bytes: Uint8Array };

const FILES_IN_A_STEP = 100;

/** The page gets to see whatever is listed, so a link must not bring in what lies elsewhere. */
function filesInside(
  folder: string,
  isWanted: (path: string) => boolean,
  files: DiskFiles,
  { tell }: TaskControl<number>,
): string[] {
  const [realFolder, found] = [files.realPath(folder), [] as string[]];
  let seen = 0;
  for (const path of walkFiles(folder, files)) {
    if (++seen % FILES_IN_A_STEP === 0) tell(seen);
    if (isWanted(path) && isInside(realFolder, files.realPath(path))) found.push(path);
  }
  return found;
}

/** The work of the workspace that must not block its thread. Each runs in a worker. */
export const TASKS = {
  loadModel,
  findMaps,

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

  listModels(folder: string, control: TaskControl<number>): Promise<Outcome<ListedModels>> {
    return attempt(folder, (files) =>
      filesInside(folder, looksLikeModel, files, control).map((path) => [path, stampOf(statOf(path))]),
    );
  },

  listImages(folder: string, control: TaskControl<number>): Promise<Outcome<string[]>> {
    return attempt(folder, (files) => filesInside(folder, isImagePath, files, control));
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
    materials: LoadedMaterial[];
    pixels: Map<string, Uint8Array>;
  }): Promise<Packing> {
    return (await import('./view-tasks.ts')).packScene(materials, pixels);
  },

  async planBake(geometry: Uint8Array): Promise<BakePlan> {
    return (await import('../../../core/bake/plan.ts')).planBake(viewBin(geometry));
  },

  async rehearseBake(geometry: Uint8Array): Promise<object> {
    return attempt('', async () => (await import('./bake-task.ts')).rehearse(geometry));
  },

  async unwrap({ geometry, size }: { geometry: Uint8Array; size: number }): Promise<{ bytes: Uint8Array }> {
    const { unwrap } = await import('../../../core/geometry/unwrap.ts');
    return { bytes: writeBin(await unwrap(viewBin(geometry), size)) };
  },

  bake(job: LiveBakeJob, control: TaskControl<BakeNews>): Promise<Outcome<Bake>> {
    return attempt(job.path, async (files) => (await import('./bake-task.ts')).bakeLive(job, control, files));
  },

  async convertAll(request: ConvertRequest, { signal, tell }: TaskControl<number>): Promise<ConvertSummary> {
    const { convertAll } = await import('../../../pipeline/convert/convert-all.ts');
    return convertAll(request, { signal, onProgress: tell });
  },

  exportEffect({ json, folder }: { json: Uint8Array; folder: string }): Promise<Outcome<string[]>> {
    return attempt(folder, async () => {
      const { writeEffects } = await import('../../../pipeline/export/export-effects.ts');
      return writeEffects([JSON.parse(new TextDecoder().decode(json)) as Effect], folder);
    });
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
      const { exportModel } = await import('../../../pipeline/export/export-model.ts');
      const { encodeMaps } = await import('../../../pipeline/bake/bake-maps.ts');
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
