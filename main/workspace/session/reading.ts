import { asWarning, toDiagnostic } from '../../../core/diagnostic.ts';
import { basename } from '../../../core/files/paths.ts';
import type { Loading } from '../../../core/protocol.ts';
import { stampOf, statOf } from '../../../pipeline/files/disk-files.ts';
import type { IsStale } from '../../../pipeline/files/changes.ts';
import { CANCELLED, type Round } from './refresh-loop.ts';
import type { TaskPool } from '../threads/task-pool.ts';
import type { TaskInput, TaskOutput } from '../threads/tasks.ts';

type ReadingTask = 'loadModel' | 'findMaps' | 'readEffect' | 'loadImage' | 'loadSkybox';

/** One round of bringing the workspace up to date with the disk. */
export class Reading {
  /** What it is busy with. */
  loading?: Loading;

  /** `filesRead` gains the names of the files whose content is read anew. */
  constructor(
    private readonly pool: TaskPool,
    private readonly round: Round,
    private readonly filesRead: Set<string>,
  ) {}

  readonly isStale: IsStale = (record) => this.round.isStale(record);

  noteRead(path: string): void {
    this.filesRead.add(basename(path));
  }

  /**
   * Rejects only when a newer round takes over. A thread that dies, or the user's cancelling, becomes a problem of
   * `file`, which lasts until that is saved or reloaded.
   */
  async run<Name extends ReadingTask>(name: Name, input: TaskInput<Name>, file: string): Promise<TaskOutput<Name>> {
    const { signal } = this.round;
    const dependencies = new Map([[file, stampOf(statOf(file))]]);
    const onNews = (step: unknown): unknown => (this.loading = { file, step: step as Loading['step'] });
    // Images are decoded several at a time, so their cache does the counting.
    if (name !== 'loadImage') onNews('Reading');
    try {
      return await this.pool.run(name, input, { signal, onNews });
    } catch (thrown) {
      if (signal.reason !== CANCELLED) signal.throwIfAborted();
      const problem = toDiagnostic(thrown, file);
      return { error: signal.aborted ? asWarning(problem) : problem, dependencies } as TaskOutput<Name>;
    }
  }
}
