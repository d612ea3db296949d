import { countOf } from '../../core/diagnostic.ts';
import type { MapChoice } from '../../core/maps/map-choice.ts';
import { DiskFiles, identitiesOf, type Dependencies, type Listings } from '../files/disk-files.ts';
import type { BakeFlags } from '../bake/bake-input.ts';
import { openInput, type ModelFlags } from '../open/open-input.ts';
import type { Conversion, ConvertJob } from './convert-one.ts';
import { runJobs } from './run-jobs.ts';
import { Ledger } from './ledger.ts';
import { planOutputs, type Planned } from './plan-outputs.ts';

export interface ConvertRequest {
  /** Files and folders. Every path is absolute. */
  inputs: string[];
  /** The folder in which to mirror them, or with `isOutputFile` the file for the one input. */
  output: string;
  isOutputFile?: boolean;
  /** Replaces files that Drydock did not write. */
  force?: boolean;
  /** These settings overrule each model's saved ones. `to` gives the format. */
  flags: ModelFlags;
  /** By model: choices made in the window. */
  unsavedMaps?: Map<string, MapChoice[]>;
  /** With it, even empty, each model gets an AO map. */
  bake?: BakeFlags;
  threads?: number;
  /** False where nothing watches the folders that each model's search listed, which may be hundreds. */
  recordsFolders?: boolean;
}

export interface ConvertControl {
  /** Aborting rejects, once the files under way are whole. */
  signal?: AbortSignal;
  /** Shares from 0 to 1 of the work that is not up to date. */
  onProgress?: (share: number) => void;
  /** Called as each model is converted or fails. */
  onConversion?: (conversion: Conversion) => void;
  /** One that is kept between calls does not try a failure again until its files change. */
  ledger?: Ledger;
}

export interface ConvertSummary {
  converted: Conversion[];
  upToDate: Conversion[];
  failed: Conversion[];
  /** When any of these changes, there may be more to do. */
  watchList: Dependencies;
}

export function openLedger({ output, isOutputFile }: ConvertRequest): Ledger {
  return new Ledger(isOutputFile ? undefined : output);
}

/** Converts what is not up to date, on all cores, and goes on past a bad file. It prints nothing. */
export async function convertAll(request: ConvertRequest, control: ConvertControl = {}): Promise<ConvertSummary> {
  const { inputs, output, flags, bake, threads, recordsFolders, force, isOutputFile: isNamed } = request;
  const { signal, onProgress, onConversion, ledger = openLedger(request) } = control;
  const listings: Listings = new Map();
  const files = new DiskFiles(listings);
  const summary: ConvertSummary = { converted: [], upToDate: [], failed: [], watchList: files.dependencies };
  function add(conversion: Conversion, outcome: 'converted' | 'upToDate'): void {
    summary[conversion.written.length > 0 ? outcome : 'failed'].push(conversion);
    for (const [path, stamp] of conversion.dependencies)
      if (!summary.watchList.has(path)) summary.watchList.set(path, stamp);
  }
  const plan: Planned[] = request.isOutputFile
    ? [{ input: inputs[0], output }]
    : await planOutputs(inputs, output, flags.settings.to, files);

  const jobs = plan.map(({ folder, ...planned }): ConvertJob => {
    const maps = [...flags.maps, ...(request.unsavedMaps?.get(planned.input) ?? [])];
    return { ...planned, flags: { ...flags, maps, root: flags.root ?? folder }, bake, recordsFolders, isNamed, force };
  });
  const stale: ConvertJob[] = [];
  for (const job of jobs) {
    const last = ledger.recall(job, listings);
    if (last) add(last, 'upToDate');
    else stale.push(job);
  }
  if (stale.length > 0 && jobs.length > 1) {
    const batchReads = identitiesOf(force ? await readsOf(jobs, listings, signal) : jobs.map(({ input }) => input));
    for (const job of stale) job.batchReads = batchReads;
  }

  let done = 0;
  const advance = (share: number): void => onProgress?.((done + share) / stale.length);
  function finish(job: ConvertJob, conversion: Conversion): void {
    ledger.record(job, conversion);
    add(conversion, 'converted');
    onConversion?.(conversion);
    done++;
    advance(0);
  }
  await runJobs(stale, finish, { signal, threads, onProgress: advance }).finally(() => ledger.store());
  return summary;
}

/** Only a forced run pays for opening each model twice. In any other, a model's files are safe for lacking the mark. */
async function readsOf(jobs: ConvertJob[], listings: Listings, signal?: AbortSignal): Promise<string[]> {
  const files = new DiskFiles(listings, { recordsFolders: false });
  for (const { input, flags } of jobs) {
    signal?.throwIfAborted();
    // A model that cannot be opened is reported when it is converted.
    const opened = await openInput(input, flags, files).catch(() => undefined);
    for (const path of opened?.search.found ?? []) if (path !== null) files.exists(path);
  }
  return [...files.dependencies.keys()];
}

export function describeSummary({ converted, upToDate, failed }: ConvertSummary): string {
  const total = countOf(converted.length + upToDate.length + failed.length, 'model');
  return `${total}: ${converted.length} converted, ${upToDate.length} up to date, ${failed.length} failed`;
}
