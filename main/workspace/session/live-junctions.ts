import type { WorkspaceState } from '../../../core/protocol.ts';
import type { TaskPool } from '../threads/task-pool.ts';
import type { StateStore } from './state-store.ts';

/** Keeps the T-junctions of the model on show in the state, while they are to be marked. */
export class LiveJunctions {
  /** Resolves when the newest search has ended, however it did. */
  settled: Promise<void> = Promise.resolve();
  private geometry?: string;
  private found?: WorkspaceState['junctions'];
  private outdated = new AbortController();

  constructor(
    private readonly store: StateStore,
    private readonly pool: TaskPool,
  ) {
    store.derive((state) => this.describe(state));
  }

  private describe({ settings, model, painted }: WorkspaceState): Partial<WorkspaceState> {
    const geometry = settings.markJunctions ? (painted?.geometry ?? model?.geometry) : undefined;
    if (geometry === this.geometry) return { junctions: this.found };
    this.outdated.abort();
    const { signal } = (this.outdated = new AbortController());
    [this.geometry, this.found] = [geometry, undefined];
    this.store.offer('junctions', []);
    // Not at once: the blobs of this state may be offered only as its update ends.
    if (geometry !== undefined) this.settled = this.settled.then(() => this.search(geometry, signal));
    return { junctions: undefined };
  }

  private async search(geometry: string, signal: AbortSignal): Promise<void> {
    const { store, pool } = this;
    try {
      const { bytes } = await pool.run('findJunctions', store.blob(geometry) ?? new Uint8Array(), { signal });
      signal.throwIfAborted();
      this.found = { key: `junctions-${geometry}` };
      store.offer('junctions', [[this.found.key, bytes]]);
      store.update({ revision: store.state.revision + 1 });
    } catch (error) {
      if (!signal.aborted) store.fail(error);
    }
  }
}
