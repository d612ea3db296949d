import { countOf, toDiagnostic, warning, type Diagnostic } from '../../core/diagnostic.ts';
import { extensionOf } from '../../core/files/paths.ts';
import { DiskFiles, stampOf, statOf, type Dependencies, type Listings } from '../files/disk-files.ts';
import { ForeignFileError } from '../files/write-output.ts';
import type { BakeControl } from '../bake/baker.ts';
import type { BakeFlags } from '../bake/bake-input.ts';
import { exportModel } from '../export/export-model.ts';
import type { ExportRequest } from '../export/export-request.ts';
import { openInput, type ModelFlags } from '../open/open-input.ts';
import { ensureTangents, type Search } from '../open/open-model.ts';

export interface ConvertJob extends Pick<ExportRequest, 'isNamed' | 'force' | 'batchReads'> {
  input: string;
  output: string;
  flags: ModelFlags;
  /** Without it, nothing is baked. */
  bake?: BakeFlags;
  recordsFolders?: boolean;
  /** A problem with the output's name. After an error, nothing is converted. */
  remark?: Diagnostic;
}

export interface Conversion {
  input: string;
  output: string;
  /** Empty when it failed. */
  written: string[];
  diagnostics: Diagnostic[];
  /** What was done, in whole sentences. */
  notes: string[];
  /** The file in the way, when `force` would have let it through. */
  foreignFile?: string;
  /** With what was written, or was in the way. */
  dependencies: Dependencies;
  /** Absent when the model could not be opened. */
  search?: Search;
}

export type JobControl = Pick<BakeControl, 'signal' | 'onProgress'>;

export function emptyConversion({ input, output }: Pick<ConvertJob, 'input' | 'output'>): Conversion {
  return { input, output, written: [], diagnostics: [], notes: [], dependencies: new Map() };
}

/** Rejects only when it is aborted. Any other failure is among the diagnostics. */
export async function convertOne(job: ConvertJob, control: JobControl, listings: Listings): Promise<Conversion> {
  const files = new DiskFiles(listings, job);
  const conversion = { ...emptyConversion(job), dependencies: files.dependencies };
  if (job.remark) conversion.diagnostics.push(job.remark);
  if (job.remark?.severity === 'error') return conversion;
  try {
    await convertInto(conversion, job, control, files);
  } catch (error) {
    control.signal?.throwIfAborted();
    conversion.diagnostics.push(toDiagnostic(error, job.input));
    if (error instanceof ForeignFileError) conversion.foreignFile = error.place.file;
  }
  for (const path of conversion.written.concat(conversion.foreignFile ?? []))
    files.dependencies.set(path, stampOf(statOf(path)));
  return conversion;
}

async function convertInto(
  conversion: Conversion,
  job: ConvertJob,
  control: JobControl,
  files: DiskFiles,
): Promise<void> {
  const { input, output, flags, bake, isNamed, force, batchReads } = job;
  const { diagnostics, notes } = conversion;
  const opened = await openInput(input, flags, files);
  const { settings, search } = opened;
  diagnostics.push(...opened.diagnostics);
  conversion.search = search;
  // A map that the output only names is never read, but a build expects it among the dependencies.
  for (const path of search.found) if (path !== null) files.exists(path);

  let model = await ensureTangents(opened.model, opened.isFinished);
  let occlusion: ExportRequest['occlusion'] = [];
  if (bake) {
    const { coverages, unwrapReason } = (await import('../../core/bake/plan.ts')).planBake(model);
    if (unwrapReason !== undefined) {
      notes.push(`Unwrapped UV set ${model.mesh.uvSets.length} for the AO map, because ${unwrapReason}.`);
      model = await (await import('../../core/geometry/unwrap.ts')).unwrap(model, settings.size);
    }
    const { bakeInput } = await import('../bake/bake-input.ts');
    const baked = await bakeInput({ path: input, model, coverages, settings }, { ...bake, ...control }, files);
    diagnostics.push(...baked.diagnostics);
    occlusion = baked.occlusion;
  }

  control.signal?.throwIfAborted();
  const { written, embeddedMaps, warnings, ...result } = await exportModel(
    { model, output, occlusion, settings, isNamed, force, batchReads, reads: [...files.dependencies.keys()] },
    files,
  );
  conversion.written = written;
  diagnostics.push(...warnings.map((message) => warning(message, { file: input })));
  notes.push(...result.notes);
  if (embeddedMaps > 0 && !settings.embed && extensionOf(output) === 'bin') {
    notes.push(`The .bin holds ${countOf(embeddedMaps, 'map')} that no relative path from its folder could reach.`);
  }
}
