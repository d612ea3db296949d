import { toDiagnostic, type Diagnostic } from '../../../core/diagnostic.ts';
import type { WorkspaceState } from '../../../core/protocol.ts';
import { DEFAULT_RECIPE } from '../../../core/recipe/recipe.ts';
import { DEFAULT_SETTINGS } from '../../../core/recipe/settings.ts';

type Rule = (state: WorkspaceState) => Partial<WorkspaceState>;
export type Blobs = [key: string, bytes: Uint8Array][];

const TIME_TO_READ_MS = 5000;

const NO_PROBLEMS: Record<'action' | 'files' | 'bake', Diagnostic[]> = { action: [], files: [], bake: [] };

/** The state that pages see, and the bytes that it refers to. A page can fetch these and nothing else. */
export class StateStore {
  state: WorkspaceState = {
    serial: 0,
    revision: 0,
    recipe: DEFAULT_RECIPE,
    settings: DEFAULT_SETTINGS,
    gallery: [],
    unsaved: [],
    copies: [],
    diagnostics: [],
    failures: 0,
    recent: [],
    hasNativeDialogs: false,
  };
  problems = NO_PROBLEMS;
  private heldUntil = 0;
  private readonly rules: Rule[] = [];
  private readonly listeners = new Set<(state: WorkspaceState) => void>();
  private readonly blobsByOwner = new Map<string, Map<string, Uint8Array>>();

  update(change: Partial<WorkspaceState>): void {
    this.state = { ...this.state, ...change, serial: this.state.serial + 1 };
    for (const rule of this.rules) this.state = { ...this.state, ...rule(this.state) };
    for (const listener of this.listeners) listener(this.state);
  }

  /** Replaces the problems of each source that is named. Two sources may meet the same one. */
  report(problems: Partial<typeof NO_PROBLEMS>, change: Partial<WorkspaceState> = {}): void {
    this.problems = { ...this.problems, ...problems };
    const all = Object.values(this.problems).flat();
    const distinct = new Map(all.map((each) => [[each.file, each.line, each.column, each.message].join(), each]));
    if (problems.action) this.heldUntil = 0;
    const refused = problems.action ? undefined : this.state.refused;
    this.update({ refused, ...change, diagnostics: [...distinct.values()] });
  }

  /** For work that no action waits for. */
  fail(error: unknown, file = this.state.model?.path, change?: Partial<WorkspaceState>): void {
    this.report({ action: [toDiagnostic(error, file ?? '')] }, change);
  }

  /** Gives the user time to read what the last action said, even if they open something at once. */
  holdReport(): void {
    this.heldUntil = Date.now() + TIME_TO_READ_MS;
  }

  /** Something else is being opened, so what the last action said is past. */
  moveOn(change: Partial<WorkspaceState> = {}): void {
    if (Date.now() < this.heldUntil) this.update(change);
    else this.report({ action: [] }, { ...change, notice: undefined });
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
