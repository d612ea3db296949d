import type { WorkspaceState } from '../../../core/protocol.ts';

type Rule = (state: WorkspaceState) => Partial<WorkspaceState>;
type Blobs = Iterable<[key: string, bytes: Uint8Array]>;

/** The state that pages see, and the bytes that it refers to. A page can fetch these and nothing else. */
export class StateStore {
  state: WorkspaceState;
  private readonly rules: Rule[] = [];
  private readonly listeners = new Set<(state: WorkspaceState) => void>();
  private readonly blobsByOwner = new Map<string, Map<string, Uint8Array>>();

  constructor(initial: WorkspaceState) {
    this.state = initial;
  }

  update(change: Partial<WorkspaceState>): void {
    this.state = { ...this.state, ...change };
    for (const rule of this.rules) this.state = { ...this.state, ...rule(this.state) };
    for (const listener of this.listeners) listener(this.state);
  }

  /** Adds a part of the state that follows from the rest. */
  derive(rule: Rule): void {
    this.rules.push(rule);
  }

  /** Calls the listener at once too. Returns what stops it. */
  subscribe(listener: (state: WorkspaceState) => void): () => void {
    this.listeners.add(listener);
    listener(this.state);
    return () => this.listeners.delete(listener);
  }

  /** Replaces all that this owner offered before. */
  offer(owner: string, blobs: Blobs): void {
    this.blobsByOwner.set(owner, new Map(blobs));
  }

  blob(key: string): Uint8Array | undefined {
    return [...this.blobsByOwner.values()].find((blobs) => blobs.has(key))?.get(key);
  }
}
