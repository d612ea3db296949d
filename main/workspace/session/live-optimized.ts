import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { hasMask } from '../../../core/checks/idle-colours.ts';
import { blobKeysOf } from '../../../core/content.ts';
import { hasErrors, toDiagnostic, type Diagnostic } from '../../../core/diagnostic.ts';
import { basename, dirname, isInside, join } from '../../../core/files/paths.ts';
import { mapsOf } from '../../../core/model/material.ts';
import type { LoadedModel, Optimized, Progress, WorkspaceState } from '../../../core/protocol.ts';
import { withSettings } from '../../../core/recipe/recipe.ts';
import { haveSameItems } from '../../../core/same-items.ts';
import type { ConvertJob } from '../../../pipeline/convert/convert-one.ts';
import { decisionsOf } from '../../../pipeline/convert/ledger.ts';
import { outputIn } from '../../../pipeline/convert/plan-jobs.ts';
import { statOf } from '../../../pipeline/files/disk-files.ts';
import { makeTemporaryFolder, removeTemporaryFolder } from '../../../pipeline/files/leftovers.ts';
import { absolute } from '../../../pipeline/files/typed-path.ts';
import { usualOutputOf } from './exporter.ts';
import type { Session } from './session.ts';
import type { Blobs } from './state-store.ts';

/** Lets the next move of a slider, or the next digit, come before an export has begun. */
const PAUSE_MS = 250;

/** An export of the model on show. */
interface Wish {
  model: LoadedModel;
  job: Omit<ConvertJob, 'output'>;
  /** All that it depends on. Each is the very same for as long as that is. */
  inputs: unknown[];
}

interface Result {
  wish: Wish;
  optimized: Optimized;
  blobs: Blobs;
  warnings: Diagnostic[];
}

const isSame = (a: Wish | undefined, b: Wish | undefined): boolean =>
  a === b || (a !== undefined && haveSameItems(a.inputs, b?.inputs));

/** While the Optimized view is on, exports the model into a temporary folder, and keeps what that wrote on show. */
export class LiveOptimized {
  /** Resolves when the newest export has ended, however it did. */
  settled: Promise<void> = Promise.resolve();
  /** The files that the newest export read. */
  reads: string[] = [];
  private tried?: Wish;
  private result?: Result;
  private running?: AbortController;
  private progress: Progress = { label: 'Optimizing' };
  private end?: WorkspaceState['optimizingEnd'];

  constructor(
    private readonly session: Pick<Session, 'store' | 'pool' | 'scene' | 'bake' | 'paint'>,
    private readonly options: { isLive: boolean },
  ) {
    session.store.derive((state) => this.describe(state));
  }

  /** Says whether an export was under way. */
  cancel(): boolean {
    const { running } = this;
    running?.abort();
    return running !== undefined;
  }

  close(): Promise<void> {
    this.cancel();
    return this.settled;
  }

  private describe(state: WorkspaceState): Partial<WorkspaceState> {
    const isOn = state.settings.view === 'optimized';
    const wish = isOn || this.result ? this.wishOf(state) : undefined;
    // Out of sight it is kept, so that coming back is instant, for as long as it is true.
    if (isOn ? this.result?.wish.model.id !== wish?.model.id : !isSame(this.result?.wish, wish))
      this.result = undefined;
    if (!isSame(this.tried, isOn ? wish : undefined)) this.start(isOn ? wish : undefined);

    const { optimized, blobs = [] } = this.result ?? {};
    this.session.store.offer('optimized', blobs);
    return {
      optimized,
      optimizing: this.running && this.progress,
      optimizingEnd: this.end,
      revision: state.revision + Number(optimized !== state.optimized),
    };
  }

  private wishOf({ model, recipe }: WorkspaceState): Wish | undefined {
    const { scene, bake } = this.session;
    if (!model || !scene.shown) return undefined;
    const { input, data } = scene.shown.model;
    const job = { input, recipe, bake: { isCached: true } };
    const isPlain = !hasMask(recipe.settings, model.materials);
    const { to } = recipe.settings;
    const folder = to === 'bin' && dirname(recipe.exports.bin ?? input.path);
    return { model, job, inputs: [model, data, bake.saves, to, folder, decisionsOf(job, { isPlain })] };
  }

  /** A newer export takes over from the one under way. */
  private start(wish: Wish | undefined): void {
    const isEdit = wish?.model === this.tried?.model;
    const isAnother = wish?.model.id !== this.tried?.model.id;
    const isNeeded = wish !== undefined && !isSame(wish, this.result?.wish);
    this.running?.abort();
    const running = isNeeded ? new AbortController() : undefined;
    [this.tried, this.running, this.end, this.progress] = [wish, running, undefined, { label: 'Optimizing' }];
    // Not at once, since this is in the middle of an update.
    this.settled = this.settled.then(async () => {
      if (isAnother && running) this.session.store.report({ optimized: [] });
      const problems = wish && running ? await this.make(wish, running.signal, isEdit) : wish && this.result?.warnings;
      if (this.tried !== wish || this.running !== running) return;
      this.running = undefined;
      this.end = running?.signal.aborted ? 'cancelled' : hasErrors(problems ?? []) ? 'failed' : undefined;
      this.session.store.report({ optimized: problems ?? [] });
    });
  }

  /** Gives its problems, and never rejects. */
  private async make(wish: Wish, signal: AbortSignal, isEdit: boolean): Promise<Diagnostic[]> {
    const { bake, paint } = this.session;
    let folder: string | undefined;
    try {
      if (isEdit && this.options.isLive) await sleep(PAUSE_MS, undefined, { signal });
      // Their bakes are then in the cache.
      const cached = wish.job.recipe.settings.autoDirt ? [bake.settled, paint.settled] : [bake.settled];
      if (!signal.aborted) await Promise.race([Promise.all(cached), once(signal, 'abort')]);
      signal.throwIfAborted();
      return await this.exportInto((folder = absolute(makeTemporaryFolder())), wish, signal);
    } catch (error) {
      return signal.aborted ? [] : [toDiagnostic(error, wish.model.path)];
    } finally {
      if (folder !== undefined) removeTemporaryFolder(folder);
    }
  }

  private async exportInto(folder: string, wish: Wish, signal: AbortSignal): Promise<Diagnostic[]> {
    const { store, pool } = this.session;
    const { job, model } = wish;
    const format = job.recipe.settings.to;
    const had = new Map(this.result?.blobs);
    const maps = this.result?.optimized.levels.flatMap(({ materials }) => materials.flatMap(mapsOf)) ?? [];
    const usual = usualOutputOf(job.input, job.recipe);
    const place = usual
      ? { output: join(folder, basename(usual)), meantFor: dirname(usual) }
      : { output: outputIn(folder, job.input, format), recipe: withSettings(job.recipe, { embed: true }) };
    const task = { job: { ...job, ...place }, known: maps.flatMap(([, { image }]) => image ?? []) };
    const onNews = (progress: Progress): void => {
      this.progress = progress;
      store.update({});
    };
    const { blobs, files, reads, diagnostics, ...made } = await pool.run('optimize', task, { signal, onNews });
    signal.throwIfAborted();
    this.reads = reads;
    // The temporary name means nothing to the user.
    const problems = diagnostics.map((each) => (isInside(folder, each.file) ? { ...each, file: model.path } : each));
    if (made.levels.length === 0) return problems;

    const optimized = { ...made, format, diskBytes: { source: bytesIn(filesOf(model)), exported: bytesIn(files) } };
    const keys = blobKeysOf({ optimized });
    this.result = { wish, optimized, blobs: [...had, ...blobs].filter(([key]) => keys.has(key)), warnings: problems };
    return problems;
  }
}

function filesOf({ path, companions, materials }: LoadedModel): string[] {
  const named = [...companions, ...materials.flatMap(mapsOf).map(([, map]) => map)];
  return [path, ...named.flatMap(({ found }) => found ?? [])];
}

function bytesIn(files: string[]): number {
  return [...new Set(files)].reduce((sum, file) => sum + (statOf(file)?.size ?? 0), 0);
}
