import { availableParallelism } from 'node:os';
import type { MessagePort } from 'node:worker_threads';
import { pathToFileURL } from 'node:url';
import { Tinypool } from 'tinypool';
import { installedPath } from '../files/installation.ts';
import type { TaskInput, TaskName, TaskOutput } from './tasks.ts';

/** Threads kept warm, threads at most, and tasks under way on each. */
const LANES = {
  /** Models keep a thread to themselves, where the parser stays compiled. */
  model: [1, 1, 1],
  /** PNG and JPEG decode on threads of their own, so one worker can have several under way. */
  image: [1, 1, Math.min(4, availableParallelism())],
  /** A bake is cancelled by a message, so its thread and its compiled kernels outlast it. */
  bake: [1, 1, 1],
  /** Long jobs, which never hold up a reload. */
  job: [0, 2, 1],
} as const;

type Lane = keyof typeof LANES;

const LANE_OF_TASK: Record<TaskName, Lane> = {
  loadModel: 'model',
  findMaps: 'model',
  readEffect: 'model',
  loadSkybox: 'image',
  loadImage: 'image',
  planBake: 'bake',
  rehearseBake: 'bake',
  bake: 'bake',
  listModels: 'job',
  unwrap: 'job',
  preview: 'job',
  packMaps: 'job',
  findJunctions: 'job',
  convertAll: 'job',
  exportModel: 'job',
};

/** Runs tasks on worker threads. A thread that is cancelled or dies is replaced. */
export class TaskPool {
  private readonly lanes = new Map<Lane, Tinypool>();

  constructor() {
    for (const lane of ['model', 'image'] as const) this.start(lane);
  }

  /** Aborting stops the thread, and rejects. */
  run<Name extends TaskName>(
    name: Name,
    input: TaskInput<Name>,
    options: { signal?: AbortSignal; transferList?: MessagePort[] } = {},
  ): Promise<TaskOutput<Name>> {
    const lane = LANE_OF_TASK[name];
    return (this.lanes.get(lane) ?? this.start(lane)).run({ name, input }, options) as Promise<TaskOutput<Name>>;
  }

  async close(): Promise<void> {
    await Promise.all([...this.lanes.values()].map((lane) => lane.destroy()));
  }

  private start(lane: Lane): Tinypool {
    const [minThreads, maxThreads, concurrentTasksPerWorker] = LANES[lane];
    const pool = new Tinypool({
      filename: pathToFileURL(installedPath('dist/worker.js')).href,
      minThreads,
      maxThreads,
      concurrentTasksPerWorker,
      idleTimeout: 30_000,
      execArgv: [],
      useAtomics: false,
    });
    this.lanes.set(lane, pool);
    return pool;
  }
}
