import { toDiagnostic } from '../../core/diagnostic.ts';
import { stampOf, statOf } from '../files/disk-files.ts';
import type { IsStale } from './changes.ts';
import type { TaskPool } from './task-pool.ts';
import type { TaskInput, TaskName, TaskOutput } from './tasks.ts';

/** One round of bringing the workspace up to date with the disk. */
export class Pass {
  /** The names of the files whose content was read anew. */
  readonly filesRead = new Set<string>();
  readonly isStale: IsStale;
  private readonly pool: TaskPool;
  private readonly signal?: AbortSignal;

  constructor(pool: TaskPool, isStale: IsStale, signal?: AbortSignal) {
    this.pool = pool;
    this.isStale = isStale;
    this.signal = signal;
  }

  /** Rejects only when cancelled. A thread that dies, out of memory for one, becomes an error in `file`. */
  async run<Name extends TaskName>(name: Name, input: TaskInput<Name>, file: string): Promise<TaskOutput<Name>> {
    const stamp = stampOf(statOf(file));
    // Cancelling costs a warm thread, which only the reading of a model is long enough to be worth.
    const signal = name === 'loadModel' ? this.signal : undefined;
    try {
      return await this.pool.run(name, input, { signal });
    } catch (error) {
      signal?.throwIfAborted();
      return { error: toDiagnostic(error, file), dependencies: new Map([[file, stamp]]) } as TaskOutput<Name>;
    }
  }
}
