import type { FileSource } from '../../../core/files/file-source.ts';
import { finishGlb } from '../../../core/formats/gltf/amend/finish.ts';
import { Pruner } from '../../../core/formats/gltf/amend/prune.ts';
import { openContainer } from '../../../core/formats/gltf/container.ts';
import { Gltf } from '../../../core/formats/gltf/gltf.ts';
import { liveryOf } from '../../../core/formats/gltf/livery-extension.ts';
import { wantedLevelsOf, wantsLevels } from '../../../core/recipe/simplify-settings.ts';
import { GLB_STAMP } from '../../files/marks.ts';
import type { Exported, ExportRequest } from '../export-request.ts';
import { wantsShrinking } from '../shrink/wants-shrinking.ts';

/** Paints a plain GLB that was just written from a flat model, adds its levels of detail, and shrinks it. */
export async function amendWritten(
  plain: Uint8Array,
  settings: ExportRequest['settings'],
  files: FileSource,
  warnings: Set<string>,
): Promise<Pick<Exported, 'bytes' | 'notes' | 'levels'> & { imageCount: number }> {
  const { json, body = new Uint8Array(), longIntegers } = openContainer(plain, '');
  const gltf = new Gltf(json, [body], longIntegers);
  const [pruner, notes] = [new Pruner(gltf), new Array<string>()];
  if (json.materials?.some(liveryOf))
    await (await import('./paint-gltf.ts')).paintGltf(gltf, -1, settings, files, warnings);
  const levels = wantsLevels(settings)
    ? await (await import('../../../core/formats/gltf/amend/add-levels.ts')).addLevels(gltf, wantedLevelsOf(settings))
    : undefined;
  if (wantsShrinking(settings))
    await (await import('../shrink/shrink-gltf.ts')).shrinkGltf({ gltf, pruner, settings, warnings, notes });
  return { bytes: await finishGlb(gltf, pruner, GLB_STAMP), imageCount: json.images?.length ?? 0, notes, levels };
}
