import { hasErrors, isCancellation, toDiagnostic, type Diagnostic } from '../../../core/diagnostic.ts';
import type { Download, ExportKind } from '../../../core/commands.ts';
import type { WorkspaceState } from '../../../core/protocol.ts';
import { DEFAULT_RECIPE } from '../../../core/recipe/recipe.ts';
import { DEFAULT_SETTINGS } from '../../../core/recipe/settings.ts';

type Rule = (state: WorkspaceState) => Partial<WorkspaceState>;
export type Blobs = [key: string, bytes: Uint8Array][];

/** What an action has to say. */
export interface Report {
  notice?: string;
  problems?: Diagnostic[];
  /** It names its files, so it still holds when another model is on show. */
  isOfExport?: boolean;
  /** It failed on a file that another program had open. */
  isLocked?: boolean;
  download?: Download;
  /** Other people's files that were in the way, and how to go ahead all the same. */
  refusal?: { kind: ExportKind; files: string[]; overwrite: () => Promise<Report> };
}

const TIME_TO_READ_MS = 5000;

const NO_PROBLEMS: Record<'action' | 'files' | 'bake' | 'paint' | 'optimized', Diagnostic[]> = {
  action: [],
  files: [],
  bake: [],
  paint: [],
  optimized: [],
};

const keyOf = ({ file, line, column, message }: Diagnostic): string => [file, line, column, message].join();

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
  /** That of the last action, for as long as the state has `refused`. */
  refusal?: Report['refusal'];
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
    const distinct = new Map(all.map((each) => [keyOf(each), each]));
    if (problems.action) this.heldUntil = 0;
    const refused = problems.action ? undefined : this.state.refused;
    this.update({ refused, ...change, diagnostics: [...distinct.values()] });
  }

  /** Drops a source's problems, and the same ones where an action met them too, as an export meets a bake's. */
  withdraw(source: keyof typeof NO_PROBLEMS, change: Partial<WorkspaceState>): void {
    const past = new Set(this.problems[source].map(keyOf));
    this.problems = { ...this.problems, action: this.problems.action.filter((each) => !past.has(keyOf(each))) };
    this.report({ [source]: [] }, change);
  }

  /** For work that no action waits for. */
  fail(error: unknown, file = this.state.model?.path, change?: Partial<WorkspaceState>): void {
    this.report({ action: [toDiagnostic(error, file ?? '')] }, change);
  }

  /** Runs an action, and shows what it has to say. A fault in the user's files goes to the problems list. */
  async act(work: () => Promise<Report | void>): Promise<Report> {
    const report = await work().catch((error: unknown): Report | void => {
      if (!isCancellation(error)) return { problems: [toDiagnostic(error, this.state.model?.path ?? '')] };
    });
    if (!report) return {};
    const { notice, problems = [], refusal } = report;
    this.refusal = refusal;
    const failures = this.state.failures + Number(hasErrors(problems));
    this.report({ action: problems }, { notice, failures, refused: refusal?.files, refusedExport: refusal?.kind });
    // The user gets time to read it, even if they open something at once.
    if (report.isOfExport) this.heldUntil = Date.now() + TIME_TO_READ_MS;
    return report;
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
