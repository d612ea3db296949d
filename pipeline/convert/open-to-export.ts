import type { FileSource } from '../../core/files/file-source.ts';
import { modelFormatOf } from '../../core/formats/model-formats.ts';
import type { Model } from '../../core/model/model.ts';
import type { Recipe } from '../../core/recipe/recipe.ts';
import type { Input } from '../open/input.ts';
import { modelFor, openGltf, openModel, requestOf, type GltfSource, type OpenedModel } from '../open/open-model.ts';

export interface OpenedToExport {
  opened: GltfSource | OpenedModel;
  /** Where a glTF goes into a GLB. Its file is amended. */
  gltf?: GltfSource;
  flatModel: () => Promise<Model>;
}

export async function openToExport(
  job: { input: Input; recipe: Recipe },
  format: string,
  files: FileSource,
): Promise<OpenedToExport> {
  const isAmended = format === 'glb' && modelFormatOf(job.input.path)?.isGltf;
  const request = { ...requestOf(job), isDense: job.recipe.settings.triangles !== 'none' };
  const gltf = isAmended ? await openGltf(request, files) : undefined;
  const opened = gltf ?? (await openModel(request, files));
  return { opened, gltf, flatModel: () => modelFor(format, opened.flatten(), files) };
}
