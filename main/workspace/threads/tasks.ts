import { isInside } from '../../../core/files/paths.ts';
import { isImagePath } from '../../../core/images/image.ts';
import type { ListedModels } from '../../../core/protocol.ts';
import { stampOf, statOf, type DiskFiles } from '../../../pipeline/files/disk-files.ts';
import { looksLikeModel, walkFiles, withoutOutputs } from '../../../pipeline/open/list-assets.ts';
import type { ImageRequest } from '../../../pipeline/images/load-image.ts';
import { loadSkybox, type LoadedSkybox } from '../../../pipeline/images/load-skybox.ts';
import type { TaskControl } from '../../../pipeline/threads/serve-tasks.ts';
import type { EffectReading, EffectRequest } from './effect-task.ts';
import { findMaps, loadModel } from './model-tasks.ts';
import { loadShownImage, type LoadedImage } from './shown-image.ts';
import { attempt, type Outcome } from './task.ts';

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

type Task = (input: never, control: never) => unknown;

/** A thread loads only the code of the tasks that it is given. */
function lazily<Name extends string, Module extends Record<Name, Task>>(
  load: () => Promise<Module>,
  name: Name,
): (...args: Parameters<Module[Name]>) => Promise<Awaited<ReturnType<Module[Name]>>> {
  return async (...args): Promise<never> => (await (await load())[name](...(args as [never, never]))) as never;
}

/** The work of the workspace that must not block its thread. Each runs in a worker. */
export const TASKS = {
  loadModel,
  findMaps,

  loadImage(request: ImageRequest): Promise<Outcome<LoadedImage>> {
    return attempt(request.path, (files) => loadShownImage(request, files));
  },

  loadSkybox(path: string): Promise<Outcome<LoadedSkybox>> {
    return attempt(path, (files) => loadSkybox(path, files));
  },

  readEffect(request: EffectRequest): Promise<Outcome<EffectReading>> {
    return attempt(request.file, async (files) => (await import('./effect-task.ts')).readEffect(request, files));
  },

  listModels(folder: string, control: TaskControl<number>): Promise<Outcome<ListedModels>> {
    return attempt(folder, (files) =>
      withoutOutputs(filesInside(folder, looksLikeModel, files, control), folder).map((path) => [
        path,
        stampOf(statOf(path)),
      ]),
    );
  },

  listImages(folder: string, control: TaskControl<number>): Promise<Outcome<string[]>> {
    return attempt(folder, (files) => filesInside(folder, isImagePath, files, control));
  },

  preview: lazily(() => import('./view-tasks.ts'), 'previewOf'),
  findJunctions: lazily(() => import('./view-tasks.ts'), 'junctionsOf'),
  optimize: lazily(() => import('./optimize-task.ts'), 'optimize'),
  rehearseBake: lazily(() => import('./bake-task.ts'), 'rehearse'),
  bake: lazily(() => import('./bake-task.ts'), 'bake'),
  paint: lazily(() => import('./paint-task.ts'), 'paint'),
  exportModel: lazily(() => import('./export-tasks.ts'), 'exportModel'),
  exportFolder: lazily(() => import('./export-tasks.ts'), 'exportFolder'),
  exportMaps: lazily(() => import('./export-tasks.ts'), 'exportMaps'),
  exportMasks: lazily(() => import('./export-tasks.ts'), 'exportMasks'),
  exportEffect: lazily(() => import('./export-tasks.ts'), 'exportEffect'),
  judgeExports: lazily(() => import('./export-tasks.ts'), 'judgeExports'),
  viewFolder: lazily(() => import('./picker-task.ts'), 'viewFolder'),
};

export type TaskName = keyof typeof TASKS;
export type TaskInput<Name extends TaskName> = Parameters<(typeof TASKS)[Name]>[0];
export type TaskNews<Name extends TaskName> =
  Parameters<(typeof TASKS)[Name]> extends [unknown, TaskControl<infer News>] ? News : never;
export type TaskOutput<Name extends TaskName> = Awaited<ReturnType<(typeof TASKS)[Name]>>;
