import type { Coverage } from '../../core/bake/subject.ts';
import { warning, type Diagnostic } from '../../core/diagnostic.ts';
import type { FileSource } from '../../core/files/file-source.ts';
import type { Model } from '../../core/model/model.ts';
import type { Settings } from '../../core/recipe/settings.ts';
import { bakeMaps, encodeMaps, type BakeMapsControl } from './bake-maps.ts';
import type { ExportRequest } from '../export/export-request.ts';
import { loadMasks } from './load-masks.ts';

export interface BakeFlags extends Pick<BakeMapsControl, 'threads' | 'device'> {
  raw?: boolean;
}

/** Bakes an opened model into PNGs. */
export async function bakeInput(
  { path, model, coverages, settings }: { path: string; model: Model; coverages: Coverage[]; settings: Settings },
  control: BakeFlags & BakeMapsControl,
  files: FileSource,
): Promise<{ occlusion: ExportRequest['occlusion']; diagnostics: Diagnostic[] }> {
  const { raw } = control;
  const { masks, warnings } = await loadMasks(settings.alphaMask && !raw ? model.materials : [], files);
  const bake = await bakeMaps({ model, masks, raw }, coverages, settings, control);
  return {
    occlusion: await encodeMaps(bake.maps, settings.strength),
    diagnostics: [...warnings, ...bake.warnings].map((message) => warning(message, { file: path })),
  };
}
