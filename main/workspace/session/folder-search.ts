import type { WorkspaceState } from '../../../core/protocol.ts';
import { PROGRESS_EVERY_MS } from './refresh-loop.ts';
import type { StateStore } from './state-store.ts';
import type { TaskPool } from '../threads/task-pool.ts';
import type { TaskOutput } from '../threads/tasks.ts';

/** A walk through folders that the user waits for. A slow one shows how far it is, and can be cancelled. */
export class FolderSearch {
  private running?: AbortController;

  constructor(
    private readonly store: StateStore,
    private readonly pool: TaskPool,
  ) {}

  /** Rejects with an AbortError when it is cancelled, or when a newer search takes over. */
  async run<Name extends 'listModels' | 'listImages'>(name: Name, folders: string[]): Promise<TaskOutput<Name>[]> {
    this.running?.abort();
    const { signal } = (this.running = new AbortController());
    let searching: WorkspaceState['searching'];
    const ticker = setInterval(() => signal.aborted || this.show(searching), PROGRESS_EVERY_MS);
    try {
      const outcomes: TaskOutput<Name>[] = [];
      for (const folder of folders) {
        const onNews = (files: unknown): unknown => (searching = { folder, files: Number(files) });
        onNews(0);
        outcomes.push(await this.pool.run(name, folder, { signal, onNews }));
      }
      signal.throwIfAborted();
      return outcomes;
    } finally {
      clearInterval(ticker);
      if (this.running.signal === signal) this.show(undefined);
    }
  }

  /** Says whether there was a search on show. */
  cancel(): boolean {
    if (!this.store.state.searching) return false;
    this.running?.abort();
    this.store.update({ searching: undefined, notice: 'Cancelled' });
    return true;
  }

  private show(searching: WorkspaceState['searching']): void {
    if (searching !== this.store.state.searching) this.store.update({ searching });
  }
}
