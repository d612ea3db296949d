import { toDiagnostic, type Diagnostic } from '../../../core/diagnostic.ts';
import type { Effect } from '../../../core/effects/effect.ts';
import type { Tuning } from '../../../core/effects/tuning.ts';
import { dirname } from '../../../core/files/paths.ts';
import type { ExportTarget } from '../../../core/protocol.ts';
import type { BakeJob } from '../../../pipeline/bake/bake-one.ts';
import { convertAll, type ConvertSummary } from '../../../pipeline/convert/convert-all.ts';
import { convertOne, type Conversion, type ConvertJob } from '../../../pipeline/convert/convert-one.ts';
import type { WrittenMasks } from '../../../pipeline/convert/export-masks.ts';
import { Ledger } from '../../../pipeline/convert/ledger.ts';
import { planJobs, type ConvertRequest } from '../../../pipeline/convert/plan-jobs.ts';
import { writeEffects } from '../../../pipeline/export/export-effects.ts';
import type { ImageJob } from '../../../pipeline/export/image-job.ts';
import { stampOf, statOf, type Dependencies } from '../../../pipeline/files/disk-files.ts';
import { ForeignFileError } from '../../../pipeline/files/write-output.ts';
import type { TaskControl } from '../../../pipeline/threads/serve-tasks.ts';

export async function exportModel(
  { job, isKept }: { job: ConvertJob; isKept: boolean },
  { signal, tell }: TaskControl<number>,
): Promise<Conversion> {
  const conversion = await convertOne(job, { signal, onProgress: tell });
  const ledger = new Ledger(isKept ? dirname(job.output) : undefined);
  if (conversion.written.length > 0) ledger.record(job, conversion);
  ledger.store();
  return conversion;
}

export async function exportFolder(
  request: ConvertRequest,
  { signal, tell }: TaskControl<number>,
): Promise<ConvertSummary> {
  return convertAll(await planJobs(request), { ledger: new Ledger(request.output), signal, onProgress: tell });
}

type Saved = Pick<Conversion, 'written' | 'diagnostics' | 'foreignFiles'>;

export function exportMaps(job: BakeJob, { signal, tell }: TaskControl<number>): Promise<Saved> {
  return saving(job.input.path, signal, async (diagnostics) =>
    (await import('../../../pipeline/bake/bake-one.ts')).bakeOne(job, { signal, onProgress: tell }, diagnostics),
  );
}

export function exportMasks(
  job: ImageJob,
  { signal, tell }: TaskControl<number>,
): Promise<Saved & Partial<WrittenMasks>> {
  const control = { signal, onProgress: tell, isCached: true };
  return saving(job.input.path, signal, async (diagnostics) =>
    (await import('../../../pipeline/convert/export-masks.ts')).exportMasks(job, control, diagnostics),
  );
}

/** A failure is among the diagnostics, with the files that were in the way. */
async function saving<Result extends Saved>(
  file: string,
  signal: AbortSignal,
  work: (diagnostics: Diagnostic[]) => Promise<Result>,
): Promise<Result | Saved> {
  const diagnostics: Diagnostic[] = [];
  try {
    return await work(diagnostics);
  } catch (error) {
    signal.throwIfAborted();
    const foreignFiles = error instanceof ForeignFileError ? error.files : undefined;
    return { written: [], diagnostics: [...diagnostics, toDiagnostic(error, file)], foreignFiles };
  }
}

export interface EffectExport {
  json: Uint8Array;
  tuning: Tuning;
  folder: string;
  reads: string[];
  force?: string[];
}

export function exportEffect(
  { json, folder, ...options }: EffectExport,
  { signal }: TaskControl<never>,
): Promise<Saved> {
  const effect = JSON.parse(new TextDecoder().decode(json)) as Effect;
  return saving(folder, signal, async (diagnostics) => ({
    written: await writeEffects([effect], folder, options),
    diagnostics,
  }));
}

/** Whether each output is what its job would write now, and the files that the answer rests on. */
export function judgeExports(jobs: ConvertJob[]): { targets: ExportTarget[]; dependencies: Dependencies[] } {
  const stamps = new Map(jobs.map(({ output }) => [output, stampOf(statOf(output))]));
  const recalled = jobs.map((job) => new Ledger(dirname(job.output)).recall(job, new Map()));
  const statusOf = (path: string, at: number): ExportTarget['status'] =>
    recalled[at] ? 'current' : statOf(path) ? 'outdated' : 'missing';
  return {
    targets: jobs.map(({ output: path }, at) => ({ path, status: statusOf(path, at) })),
    dependencies: [stamps, ...recalled.flatMap((last) => last?.dependencies ?? [])],
  };
}
