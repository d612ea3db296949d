import { availableParallelism } from 'node:os';
import { Thread, ThreadDeath, type TaskOptions } from '../../../pipeline/threads/thread.ts';
import type { TaskInput, TaskName, TaskNews, TaskOutput } from './tasks.ts';

const SCRIPT = 'dist/worker.js';

const TASK_TABLE: Record<TaskName, [thread: keyof TaskPool['threads'], doing: string]> = {
  loadModel: ['model', 'reading the model'],
  findMaps: ['model', 'looking for maps'],
  readEffect: ['model', 'reading the effect'],
  loadSkybox: ['image', 'reading the skybox'],
  loadImage: ['image', 'reading the image'],
  rehearseBake: ['bake', 'baking'],
  bake: ['bake', 'baking'],
  paint: ['paint', 'painting'],
  listModels: ['folder', 'listing the folder'],
  listImages: ['folder', 'listing the folder'],
  preview: ['folder', 'making a thumbnail'],
  findJunctions: ['view', 'looking for T-junctions'],
  judgeExports: ['view', 'looking at the exports'],
  viewFolder: ['view', 'listing the folder'],
  optimize: ['optimized', 'exporting for the Optimized view'],
  exportFolder: ['job', 'exporting the folder'],
  exportEffect: ['job', 'exporting the effect'],
  exportMaps: ['job', 'saving the maps'],
  exportMasks: ['job', 'saving the mask'],
  exportModel: ['job', 'exporting'],
};

/** Runs tasks on worker threads. A thread that is stopped or dies is replaced. */
export class TaskPool {
  /** Work of one kind never waits for work of another, so nothing holds up a reload. */
  private readonly threads = {
    /** A reader does not pause to hear that it is cancelled. */
    model: new Thread(SCRIPT, { staysWarm: true, patienceMs: 100 }),
    /** PNG and JPEG decode on threads of their own, which stopping this one would not end. */
    image: new Thread(SCRIPT, { staysWarm: true, tasksAtOnce: Math.min(4, availableParallelism()) }),
    bake: new Thread(SCRIPT, { staysWarm: true, patienceMs: 1000 }),
    /** It keeps the model between clicks, which stopping it would lose. */
    paint: new Thread(SCRIPT, { staysWarm: true, patienceMs: 2000 }),
    folder: new Thread(SCRIPT, { patienceMs: 100 }),
    view: new Thread(SCRIPT, { patienceMs: 300 }),
    optimized: new Thread(SCRIPT, { patienceMs: 1000, writes: true }),
    job: new Thread(SCRIPT, { patienceMs: 1000, writes: true }),
  };

  constructor() {
    this.threads.model.start();
    this.threads.image.start();
  }

  /** Rejects with the signal's reason when it is cancelled in time. */
  async run<Name extends TaskName>(
    name: Name,
    input: TaskInput<Name>,
    options: TaskOptions<TaskNews<Name>> = {},
  ): Promise<TaskOutput<Name>> {
    const [thread, doing] = TASK_TABLE[name];
    try {
      return (await this.threads[thread].run(name, input, options)) as TaskOutput<Name>;
    } catch (error) {
      throw error instanceof ThreadDeath ? new Error(`the thread that was ${doing} died: ${error.message}`) : error;
    }
  }

  async close(): Promise<void> {
    await Promise.all(Object.values(this.threads).map((thread) => thread.close()));
  }
}
