import { planBake } from '../../core/bake/plan.ts';
import type { Coverage } from '../../core/bake/subject.ts';
import { warning } from '../../core/diagnostic.ts';
import type { FileSource } from '../../core/files/file-source.ts';
import type { Model } from '../../core/model/model.ts';
import type { Settings } from '../../core/settings/settings.ts';
import { bakeMaps, encodeMaps, type BakeMapsControl } from '../jobs/bake-maps.ts';
import type { ExportRequest } from '../jobs/export-model.ts';
import { loadMasks } from '../jobs/load-masks.ts';
import { printable, report, startProgress } from './terminal.ts';

export interface BakeFlags extends Pick<BakeMapsControl, 'threads' | 'baker' | 'device'> {
  raw?: boolean;
}

interface LaidOut {
  model: Model;
  coverages: Coverage[];
}

/** Unwraps the model if its own UVs cannot take a bake, and says so. */
export async function layOutInput(model: Model, size: number): Promise<LaidOut> {
  const { coverages, unwrapReason } = planBake(model);
  if (unwrapReason === undefined) return { model, coverages };
  console.error(printable(`Unwrapping UV set ${model.mesh.uvSets.length} for the AO map, because ${unwrapReason}.`));
  return { model: await (await import('../../core/geometry/unwrap.ts')).unwrap(model, size), coverages };
}

/** Bakes with a progress bar. Ctrl+C rejects with an AbortError. */
export async function bakeInput(
  { path, model, coverages, settings }: LaidOut & { path: string; settings: Settings },
  flags: BakeFlags,
  files: FileSource,
): Promise<ExportRequest['occlusion']> {
  const { raw } = flags;
  const { masks, warnings } = await loadMasks(settings.alphaMask && !raw ? model.materials : [], files);
  const cancel = new AbortController();
  const interrupt = (): void => cancel.abort();
  const progress = startProgress('Baking');
  process.once('SIGINT', interrupt);
  const control = { ...flags, signal: cancel.signal, onProgress: progress.update };
  const bake = await bakeMaps({ model, masks, raw }, coverages, settings, control).finally(() => {
    progress.finish();
    process.off('SIGINT', interrupt);
  });
  report([...warnings, ...bake.warnings].map((message) => warning(message, { file: path })));
  return encodeMaps(bake.maps, settings.strength);
}
