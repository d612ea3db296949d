import { availableParallelism } from 'node:os';
import type { MessagePort } from 'node:worker_threads';
import { pathToFileURL } from 'node:url';
import { Tinypool } from 'tinypool';
import { installedPath } from '../files/installation.ts';
import type { TaskInput, TaskName, TaskOutput } from './tasks.ts';

type Lane = 'model' | 'image' | 'job';

/** Models keep a thread to themselves, where the parser stays compiled, and long jobs never hold up a reload. */
const LANE_OF_TASK: Record<TaskName, Lane> = {
  loadModel: 'model',
  findMaps: 'model',
  findSkybox: 'image',
  loadImage: 'image',
  listModels: 'job',
  bake: 'job',
  exportBin: 'job',
};

/** Runs tasks on worker threads. A thread that is cancelled or dies is replaced. */
export class TaskPool {
  private readonly lanes: Record<Lane, Tinypool>;

  constructor() {
    const filename = pathToFileURL(installedPath('dist/worker.js')).href;
    const pool = (minThreads: number, maxThreads: number, concurrentTasksPerWorker = 1): Tinypool =>
      new Tinypool({
        filename,
        minThreads,
        maxThreads,
        concurrentTasksPerWorker,
        idleTimeout: 30_000,
        execArgv: [],
        useAtomics: false,
      });
    // PNG and JPEG decode on threads of their own, so one worker can have several under way.
    this.lanes = { model: pool(1, 1), image: pool(1, 1, Math.min(4, availableParallelism())), job: pool(0, 2) };
  }

  /** Aborting stops the thread, and rejects. */
  run<Name extends TaskName>(
    name: Name,
    input: TaskInput<Name>,
    options: { signal?: AbortSignal; transferList?: MessagePort[] } = {},
  ): Promise<TaskOutput<Name>> {
    return this.lanes[LANE_OF_TASK[name]].run({ name, input }, options) as Promise<TaskOutput<Name>>;
  }

  async close(): Promise<void> {
    await Promise.all(Object.values(this.lanes).map((lane) => lane.destroy()));
  }
}
