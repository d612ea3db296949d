import type { FileSource } from '../../../core/files/file-source.ts';
import { finishGlb } from '../../../core/formats/gltf/amend/finish.ts';
import { Pruner } from '../../../core/formats/gltf/amend/prune.ts';
import { openContainer } from '../../../core/formats/gltf/container.ts';
import { Gltf } from '../../../core/formats/gltf/gltf.ts';
import { liveryOf } from '../../../core/formats/gltf/livery-extension.ts';
import { GLB_STAMP } from '../../files/marks.ts';
import type { ExportRequest } from '../export-request.ts';
import { wantsShrinking } from '../shrink/wants-shrinking.ts';

/** Paints and shrinks a plain GLB that was just written from a flat model. */
export async function amendWritten(
  plain: Uint8Array,
  settings: ExportRequest['settings'],
  files: FileSource,
  warnings: Set<string>,
): Promise<{ bytes: Uint8Array; imageCount: number; notes: string[] }> {
  const { json, body = new Uint8Array(), longIntegers } = openContainer(plain, '');
  const gltf = new Gltf(json, [body], longIntegers);
  const [pruner, notes] = [new Pruner(gltf), new Array<string>()];
  if (json.materials?.some(liveryOf))
    await (await import('./paint-gltf.ts')).paintGltf(gltf, -1, settings, files, warnings);
  if (wantsShrinking(settings))
    await (await import('../shrink/shrink-gltf.ts')).shrinkGltf({ gltf, pruner, settings, warnings, notes });
  return { bytes: await finishGlb(gltf, pruner, GLB_STAMP), imageCount: json.images?.length ?? 0, notes };
}
