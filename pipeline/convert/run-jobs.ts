import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { messageOf, toDiagnostic } from '../../core/diagnostic.ts';
import { bakesMaps } from '../../core/recipe/simplify-settings.ts';
import { statOf, type Listings } from '../files/disk-files.ts';
import { installedPath } from '../files/installation.ts';
import { guardWrites } from '../files/write-gate.ts';
import { convertOne, emptyConversion, type Conversion, type ConvertJob, type JobControl } from './convert-one.ts';

/** Every thread has the whole list and takes the next job itself, so none waits for a busy one to hand it work. */
export interface Queue {
  jobs: ConvertJob[];
  /** Shared: the number of jobs taken. */
  taken: Int32Array;
}

type OnDone = (job: number, conversion: Conversion) => void;

/** A thread is worth starting for this many bytes of models, where a file costs as much as the second. */
const [BYTES_FOR_A_THREAD, BYTES_FOR_A_FILE] = [4_000_000, 100_000];
/** While one job waits for the disk or for an image, another computes. */
const JOBS_ON_A_THREAD = 2;

/** Takes jobs until there are none. */
export async function workOn(queue: Queue, onDone: OnDone, control: JobControl = {}): Promise<void> {
  const { jobs, taken } = queue;
  const listings: Listings = new Map();
  async function work(): Promise<void> {
    for (let job; !control.signal?.aborted && (job = Atomics.add(taken, 0, 1)) < jobs.length;) {
      onDone(job, await convertOne(jobs[job], control, listings));
    }
  }
  await allSettled(Array.from({ length: jobs[0] && bakesMaps(jobs[0].recipe.settings) ? 1 : JOBS_ON_A_THREAD }, work));
}

/** Runs the jobs on this thread and as many more as pay. All bake or none does: a bake has every core to itself, so those go one by one. */
export async function runJobs(
  unordered: ConvertJob[],
  onDone: (job: ConvertJob, conversion: Conversion) => void,
  { threads = availableParallelism(), ...control }: JobControl & { threads?: number },
): Promise<void> {
  const sizes = new Map(unordered.map((job) => [job, BYTES_FOR_A_FILE + (statOf(job.input.path)?.size ?? 0)]));
  const bytes = [...sizes.values()].reduce((sum, size) => sum + size, 0);
  // The KTX2 encoder has a thread for each core too, and each takes much memory.
  const threadCount = unordered.some(({ recipe: { settings } }) => bakesMaps(settings) || settings.textures === 'ktx2')
    ? 1
    : Math.min(threads, unordered.length, Math.ceil(bytes / BYTES_FOR_A_THREAD));
  // Largest first, so that no thread is left alone with a long job at the end.
  const jobs = threadCount > 1 ? [...sizes].sort((a, b) => b[1] - a[1]).map(([job]) => job) : unordered;

  const queue = { jobs, taken: new Int32Array(new SharedArrayBuffer(4)) };
  const undone = new Set(jobs);
  const finish: OnDone = (job, conversion) => {
    undone.delete(jobs[job]);
    onDone(jobs[job], conversion);
  };
  const stop = (): number => Atomics.store(queue.taken, 0, jobs.length);
  let crash: unknown = 'it exited';
  control.signal?.addEventListener('abort', stop);
  const helpers = Array.from({ length: threadCount - 1 }, () =>
    workOnThread(queue, finish, (error) => (crash = error)),
  );
  await allSettled([workOn(queue, finish, control), ...helpers]).finally(() =>
    control.signal?.removeEventListener('abort', stop),
  );
  control.signal?.throwIfAborted();
  const message = `its thread stopped (${messageOf(crash)}): run the command again`;
  for (const job of undone)
    onDone(job, { ...emptyConversion(job), diagnostics: [toDiagnostic(message, job.input.path)] });
}

/** A thread that dies loses the jobs in hand, and is replaced if others have been taken since it began. */
async function workOnThread(queue: Queue, onDone: OnDone, onCrash: (error: unknown) => void): Promise<void> {
  guardWrites();
  let takenBefore = -1;
  for (
    let taken;
    (taken = Atomics.load(queue.taken, 0)) < queue.jobs.length && taken > takenBefore;
    takenBefore = taken
  ) {
    const worker = new Worker(installedPath('dist/convert-worker.js'), { workerData: queue, execArgv: [] })
      .on('message', ([job, conversion]: Parameters<OnDone>) => onDone(job, conversion))
      .on('error', onCrash);
    await new Promise((resolve) => worker.on('exit', resolve));
  }
}

/** Like `Promise.all`, but nothing is still writing when it rejects. */
async function allSettled(promises: Promise<unknown>[]): Promise<void> {
  await Promise.allSettled(promises);
  await Promise.all(promises);
}
