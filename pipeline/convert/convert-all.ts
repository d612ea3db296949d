import { countOf } from '../../core/diagnostic.ts';
import { dirname, join } from '../../core/files/paths.ts';
import { BAKE_FILES, NO_FILE } from '../../core/recipe/bake-settings.ts';
import { bakesMaps } from '../../core/recipe/simplify-settings.ts';
import { derivedMapName, flippedMapName, packedMapName } from '../export/export-request.ts';
import { DiskFiles, identitiesOf, statOf, type Dependencies } from '../files/disk-files.ts';
import { openModel, requestOf } from '../open/open-model.ts';
import type { Conversion, ConvertJob } from './convert-one.ts';
import type { Ledger } from './ledger.ts';
import type { Plan } from './plan-jobs.ts';
import { runJobs } from './run-jobs.ts';

export interface ConvertControl {
  /** One that is kept between calls does not try a failure again until its files change. */
  ledger: Ledger;
  threads?: number;
  /** Aborting rejects, once the files under way are whole. */
  signal?: AbortSignal;
  /** Shares from 0 to 1 of the work that is not up to date. */
  onProgress?: (share: number) => void;
  /** Called as each model is converted or fails. */
  onConversion?: (conversion: Conversion) => void;
}

type Outcome = 'converted' | 'upToDate' | 'failed';

export interface ConvertSummary extends Record<Outcome, Conversion[]> {
  /** When any of these changes, there may be more to do. */
  watchList: Dependencies;
}

/** So that a long run that is ended outright need not begin again. */
const STORE_EVERY_MS = 5000;

/** Converts what is not up to date, on all cores, and goes on past a bad file. It prints nothing. */
export async function convertAll(plan: Plan, control: ConvertControl): Promise<ConvertSummary> {
  const { ledger, threads, signal, onProgress, onConversion } = control;
  const summary: ConvertSummary = { converted: [], upToDate: [], failed: [], watchList: new Map(plan.dependencies) };
  const recipeFiles = new Map(plan.jobs.map((job) => [job.input.path, job.recipeFiles]));
  function add(conversion: Conversion, outcome: 'converted' | 'upToDate'): void {
    const dependencies = new Map([...(recipeFiles.get(conversion.input.path) ?? []), ...conversion.dependencies]);
    summary[conversion.written.length > 0 ? outcome : 'failed'].push({ ...conversion, dependencies });
    for (const [path, stamp] of dependencies) if (!summary.watchList.has(path)) summary.watchList.set(path, stamp);
  }

  const stale: ConvertJob[] = [];
  for (const job of plan.jobs) {
    const last = ledger.recall(job, plan.listings);
    if (last) add(last, 'upToDate');
    else stale.push(job);
  }
  if (stale.length > 0) {
    const isAtRisk = plan.jobs.length > 1 && stale.some(mayReplaceInput);
    const known = (isAtRisk ? summary.upToDate : []).flatMap(({ dependencies, written }) =>
      [...dependencies.keys()].filter((path) => !written.includes(path)),
    );
    const batchReads = identitiesOf([...known, ...(await readsOf(plan, isAtRisk ? stale : [], signal))]);
    for (const job of stale) job.batchReads = batchReads;
  }

  let [done, storedAt] = [0, performance.now()];
  const advance = (share: number): void => onProgress?.((done + share) / stale.length);
  function finish(job: ConvertJob, conversion: Conversion): void {
    ledger.record(job, conversion);
    if (performance.now() - storedAt > STORE_EVERY_MS) {
      ledger.store();
      storedAt = performance.now();
    }
    add(conversion, 'converted');
    onConversion?.(conversion);
    done++;
    advance(0);
  }
  try {
    for (const bakes of [false, true]) {
      const jobs = stale.filter(({ recipe }) => bakesMaps(recipe.settings) === bakes);
      await runJobs(jobs, finish, { signal, threads, onProgress: advance });
    }
  } finally {
    ledger.store();
  }
  return summary;
}

/** A model's files are otherwise safe for lacking the mark. */
function mayReplaceInput({ force, recipe, output }: ConvertJob): boolean {
  const { optimizeTextures } = recipe.settings;
  const maps = [optimizeTextures && packedMapName(output, 0), flippedMapName(output, 0), derivedMapName(output, 0)];
  return Boolean(force) || maps.some((name) => name && statOf(join(dirname(output), name)));
}

/** The models and their recipes, and the other files of those that are worth opening twice. */
async function readsOf({ jobs, listings }: Plan, toOpen: ConvertJob[], signal?: AbortSignal): Promise<string[]> {
  const files = new DiskFiles(listings, { recordsFolders: false });
  for (const job of toOpen) {
    signal?.throwIfAborted();
    // A model that cannot be opened is reported when it is converted.
    const opened = await openModel(requestOf(job), files).catch(() => undefined);
    for (const path of opened?.search.found ?? []) if (path !== null) files.exists(path);
  }
  const saved = jobs.flatMap(({ recipeFiles }) => [...recipeFiles].filter(([, stamp]) => stamp !== 'missing'));
  const details = jobs
    .flatMap(({ recipe }) => BAKE_FILES.map((name) => recipe.settings[name]))
    .filter((path) => path !== NO_FILE);
  return [
    ...jobs.map(({ input }) => input.path),
    ...details,
    ...saved.map(([path]) => path),
    ...files.dependencies.keys(),
  ];
}

export function describeSummary({ converted, upToDate, failed }: Record<Outcome, unknown[]>): string {
  const total = countOf(converted.length + upToDate.length + failed.length, 'model');
  return `${total}: ${converted.length} converted, ${upToDate.length} up to date, ${failed.length} failed`;
}
