import { isDeepStrictEqual } from 'node:util';
import { hasErrors, type Diagnostic } from '../../../core/diagnostic.ts';
import { basename } from '../../../core/files/paths.ts';
import type { Loading, WorkspaceState } from '../../../core/protocol.ts';
import { diff } from '../../../core/recipe/patch.ts';
import { DEFAULT_RECIPE, filesOf, pickedObjectOf, settingsOf, type Recipe } from '../../../core/recipe/recipe.ts';
import { DEFAULT_SETTINGS, type ViewSettings } from '../../../core/recipe/settings.ts';
import type { Dependencies } from '../../../pipeline/files/disk-files.ts';
import { DependencyWatcher } from '../../../pipeline/files/watcher.ts';
import { inputOf, type Input } from '../../../pipeline/open/input.ts';
import type { TaskPool } from '../threads/task-pool.ts';
import { Reading } from './reading.ts';
import { PROGRESS_EVERY_MS, RefreshLoop, type Round } from './refresh-loop.ts';
import { readingKeyOf, Scene, type RecipeOf } from './scene.ts';
import { SetSaves } from './set-saves.ts';
import { SkyboxLoader } from './skybox-loader.ts';
import type { StateStore } from './state-store.ts';

/** A file that is half written, or between a delete and a rename, looks broken. This is its time to come right. */
const GRACE_MS = 300;

/** Keeps the scene on show, and the state that describes it, in step with the disk and with its recipe. */
export class LiveScene {
  /** The one in the picture. */
  shown?: Scene;

  /** One that has not loaded yet. The old one stays until it does, even if that takes a mended file. */
  private wanted?: Scene;
  private view: ViewSettings = DEFAULT_SETTINGS;
  private skybox = new SkyboxLoader('grey');
  private readonly loop = new RefreshLoop(
    (round) => this.refresh(round),
    (error) => this.store.fail(error, this.latest?.model.input.path, { opening: undefined }),
  );
  private readonly watcher?: DependencyWatcher;
  private readonly filesRead = new Set<string>();
  private readingKey?: string;
  private blobCount = 0;
  private heldBack?: { problems: Diagnostic[]; until: number };
  private readonly setSaves = new SetSaves();

  constructor(
    private readonly store: StateStore,
    private readonly pool: TaskPool,
    { watch }: { watch: boolean },
  ) {
    if (!watch) return;
    this.watcher = new DependencyWatcher((touched, noticedAt) => {
      const supersedes = touched.has(this.latest?.model.input.path ?? '');
      void this.loop.request({ touched, noticedAt, supersedes });
    });
  }

  /** The one last asked for, whether or not it could be read. */
  get latest(): Scene | undefined {
    return this.wanted ?? this.shown;
  }

  /** The number of the object that the effect panel is for. */
  get picked(): number {
    return pickedObjectOf(this.store.state.settings);
  }

  /** Resolves when no file is being read. */
  get settled(): Promise<void> {
    return this.loop.idle;
  }

  get dependencies(): Dependencies[] {
    return [this.wanted, this.shown, this.skybox].flatMap((part) => part?.dependencies ?? []);
  }

  /** Resolves when the model is on show, or its error is. */
  show(input: Input, recipeOf: RecipeOf): Promise<void> {
    this.wanted = new Scene(input, recipeOf);
    this.store.moveOn({ opening: input.path });
    return this.loop.request({ supersedes: true });
  }

  reload(): Promise<void> {
    return this.loop.request({ force: true, noticedAt: Date.now() });
  }

  /** Gives up the opening or the slow reload under way. Says whether there was one. */
  cancel(): boolean {
    const { opening, loading } = this.store.state;
    if (opening === undefined && !loading) return false;
    if (opening !== undefined) this.wanted = undefined;
    this.loop.cancel();
    this.store.update({ opening: undefined, loading: undefined, notice: 'Cancelled' });
    return true;
  }

  look(view: Partial<ViewSettings>): void {
    this.view = { ...this.view, ...view };
    this.store.update(this.describeRecipe());
    if (view.showsHigh && this.shown) void this.loop.request();
  }

  /** One undo step. Resolves when the files that it names have been read. */
  edit(change: (recipe: Recipe) => Recipe, scene = this.shown): Promise<void> {
    const open = scene?.recipe;
    open?.edit(diff(open.recipe, change(open.recipe)));
    return this.followRecipe();
  }

  /** For after any change to a recipe. */
  async followRecipe(): Promise<void> {
    this.store.update(this.describeRecipe());
    const isTold = this.shown?.recipe.diagnostics.every((each) => this.store.problems.files.includes(each)) ?? true;
    if (this.currentReadingKey() !== this.readingKey || !isTold) await this.loop.request();
  }

  async close(): Promise<void> {
    await Promise.all([this.watcher?.close(), this.loop.close()]);
  }

  private currentReadingKey(): string {
    return [this.wanted, this.shown].map((scene) => scene && readingKeyOf(scene.recipe.recipe)).join();
  }

  private describeRecipe(): Partial<WorkspaceState> {
    const { recipe = DEFAULT_RECIPE, history, input } = this.shown?.recipe ?? {};
    const files = [...(input ? [input.path] : []), ...filesOf(recipe)];
    return {
      recipe,
      settings: settingsOf(recipe, this.view),
      canUndo: history?.canUndo,
      canRedo: history?.canRedo,
      copies: files.filter((path) => inputOf(path).origin === 'copy'),
    };
  }

  private async refresh(round: Round): Promise<void> {
    const { wanted } = this;
    const reading = new Reading(this.pool, round, this.filesRead);
    const ticker = setInterval(() => round.signal.aborted || this.showProgress(reading.loading), PROGRESS_EVERY_MS);
    let next = this.shown;
    // Until this round is through, any edit asks for another.
    this.readingKey = undefined;
    try {
      await wanted?.update(reading);
      if (wanted?.model.loaded) next = wanted;
      else await next?.update(reading);
      await next?.high.update(next.recipe.recipe, this.view.showsHigh, reading);
      const { skybox } = (next?.recipe.recipe ?? DEFAULT_RECIPE).settings;
      if (skybox !== this.skybox.choice) this.skybox = new SkyboxLoader(skybox);
      await this.skybox.update(reading);
    } finally {
      clearInterval(ticker);
      this.showProgress(undefined);
    }
    // Another model was asked for meanwhile, or this one was cancelled.
    if (wanted !== this.wanted) return void this.loop.request();

    const isOpened = next !== this.shown;
    if (isOpened) [this.shown, this.wanted] = [next, undefined];
    this.readingKey = this.currentReadingKey();
    this.watcher?.follow(this.dependencies, [next?.model.root ?? []].flat());
    const problems = [this.wanted, next, next?.high, this.skybox].flatMap((part) => part?.diagnostics ?? []);
    if (!isOpened && ((await this.isAmidSet(problems, round)) || (await this.isPassing(problems, round)))) return;
    const noticedAt = this.setSaves.since ?? round.noticedAt;
    this.heldBack = undefined;
    this.setSaves.shown(next?.model.loaded?.materials ?? []);
    if (isOpened || wanted === this.wanted) this.publish(problems, isOpened ? round.noticedAt : noticedAt);
  }

  private showProgress(loading: Loading | undefined): void {
    if (loading !== this.store.state.loading) this.store.update({ loading });
  }

  /** After a save that makes things worse, waits to see whether another follows. */
  private async isPassing(problems: Diagnostic[], { noticedAt, isOvertakenWithin }: Round): Promise<boolean> {
    if (noticedAt === undefined || !this.looksWorse(problems)) return false;
    // Other files in a busy folder start rounds too, so the time runs from when these problems first showed.
    if (!this.heldBack || !isDeepStrictEqual(problems, this.heldBack.problems))
      this.heldBack = { problems, until: Date.now() + GRACE_MS };
    const left = this.heldBack.until - Date.now();
    return left > 0 && isOvertakenWithin(left);
  }

  private async isAmidSet(problems: Diagnostic[], { noticedAt, isOvertakenWithin }: Round): Promise<boolean> {
    if (noticedAt === undefined) return false;
    const known = new Set(this.store.problems.files.map(({ file }) => file));
    const broken = problems.flatMap(({ file, severity }) =>
      file && severity === 'error' && !known.has(file) ? basename(file) : [],
    );
    const materials = this.shown?.model.loaded?.materials ?? [];
    const until = this.setSaves.waitUntil(materials, this.filesRead, new Set(broken), noticedAt);
    // Even with no time left, a save that came while this one was being read belongs with it.
    return until !== undefined && isOvertakenWithin(Math.max(0, until - Date.now()));
  }

  private looksWorse(problems: Diagnostic[]): boolean {
    const known = new Set(this.store.problems.files.map((problem) => problem.message));
    const fresh = problems.filter((problem) => !known.has(problem.message));
    const lostAnImage = (this.shown?.blobs.length ?? 0) < this.blobCount;
    return hasErrors(fresh) || lostAnImage;
  }

  private publish(problems: Diagnostic[], noticedAt: number | undefined): void {
    const { store, shown } = this;
    const { state } = store;
    const picture = {
      model: shown?.model.loaded,
      objects: shown?.objects,
      skybox: this.skybox.handles,
      high: shown?.high.loaded,
    };
    const files = [...this.filesRead];
    const { model, objects, skybox, high } = state;
    const isNew = files.length > 0 || !isDeepStrictEqual(picture, { model, objects, skybox, high });
    const described = this.describeRecipe();
    const hasMoved =
      files.length > 0 || described.recipe !== state.recipe || !isDeepStrictEqual(problems, store.problems.files);

    this.filesRead.clear();
    this.blobCount = shown?.blobs.length ?? 0;
    store.offer('scene', [...(shown?.blobs ?? []), ...this.skybox.blobs]);
    const reload = noticedAt !== undefined && files.length > 0 ? { files, noticedAt, readyAt: Date.now() } : undefined;
    // What the last action had to say is about the files as they were.
    const isPast = hasMoved && noticedAt !== undefined;
    store.report(
      { files: problems, ...(isPast && { action: [] }) },
      {
        ...picture,
        ...described,
        revision: state.revision + (isNew ? 1 : 0),
        offeredHigh: shown?.high.offered,
        opening: undefined,
        failed: this.wanted?.model.askedFiles,
        notice: isPast ? undefined : state.notice,
        reload: isNew || hasMoved ? reload : state.reload,
      },
    );
  }
}
