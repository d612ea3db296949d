import { availableParallelism } from 'node:os';
import { Lane, ThreadDeath } from './lane.ts';
import type { TaskInput, TaskName, TaskNews, TaskOutput } from './tasks.ts';

/** Each lane is a thread. Work of one kind never waits for work of another, so nothing holds up a reload. */
const createLanes = () =>
  ({
    /** A reader does not pause to hear that it is cancelled. */
    model: new Lane({ staysWarm: true, patienceMs: 100 }),
    /** PNG and JPEG decode on threads of their own, which stopping this one would not end. */
    image: new Lane({ staysWarm: true, tasksAtOnce: Math.min(4, availableParallelism()) }),
    bake: new Lane({ staysWarm: true, patienceMs: 1000 }),
    folder: new Lane({ patienceMs: 100 }),
    view: new Lane({ patienceMs: 300 }),
    job: new Lane({ patienceMs: 1000, writes: true }),
  }) as const;

type Lanes = ReturnType<typeof createLanes>;

const TASK_TABLE: Record<TaskName, [lane: keyof Lanes, doing: string]> = {
  loadModel: ['model', 'reading the model'],
  findMaps: ['model', 'looking for maps'],
  readEffect: ['model', 'reading the effect'],
  loadSkybox: ['image', 'reading the skybox'],
  loadImage: ['image', 'reading the image'],
  planBake: ['bake', 'planning the bake'],
  rehearseBake: ['bake', 'baking'],
  bake: ['bake', 'baking'],
  listModels: ['folder', 'listing the folder'],
  listImages: ['folder', 'listing the folder'],
  preview: ['folder', 'making a thumbnail'],
  packMaps: ['view', 'packing the maps'],
  findJunctions: ['view', 'looking for T-junctions'],
  unwrap: ['job', 'unwrapping'],
  convertAll: ['job', 'exporting the folder'],
  exportEffect: ['job', 'exporting the effect'],
  exportModel: ['job', 'exporting'],
};

export interface TaskOptions<Name extends TaskName> {
  signal?: AbortSignal;
  onNews?: (news: TaskNews<Name>) => void;
}

/** Runs tasks on worker threads. A thread that is stopped or dies is replaced. */
export class TaskPool {
  private readonly lanes = createLanes();

  constructor() {
    this.lanes.model.start();
    this.lanes.image.start();
  }

  /** Rejects with the signal's reason when it is cancelled in time. */
  async run<Name extends TaskName>(
    name: Name,
    input: TaskInput<Name>,
    options: TaskOptions<Name> = {},
  ): Promise<TaskOutput<Name>> {
    const [lane, doing] = TASK_TABLE[name];
    try {
      return (await this.lanes[lane].run(name, input, options)) as TaskOutput<Name>;
    } catch (error) {
      throw error instanceof ThreadDeath ? new Error(`the thread that was ${doing} died: ${error.message}`) : error;
    }
  }

  async close(): Promise<void> {
    await Promise.all(Object.values(this.lanes).map((lane) => lane.close()));
  }
}
