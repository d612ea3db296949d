import { isDeepStrictEqual } from 'node:util';
import { hasErrors, toDiagnostic, type Diagnostic } from '../../../core/diagnostic.ts';
import type { CastMember } from '../../../core/effects/tuning.ts';
import type { MapChoice } from '../../../core/maps/map-choice.ts';
import type { Loading, WorkspaceState } from '../../../core/protocol.ts';
import { pickSettings } from '../../../core/recipe/setting.ts';
import { DEFAULT_SETTINGS, SAVED_SETTINGS, type Settings } from '../../../core/recipe/settings.ts';
import type { Dependencies } from '../../../pipeline/files/disk-files.ts';
import { Cast } from './cast.ts';
import type { Document } from './document.ts';
import { Reading } from './reading.ts';
import { PROGRESS_EVERY_MS, RefreshLoop, type Round } from './refresh-loop.ts';
import { SkyboxLoader } from './skybox-loader.ts';
import { StateStore } from './state-store.ts';
import type { TaskPool } from '../threads/task-pool.ts';
import { DependencyWatcher } from '../../../pipeline/files/watcher.ts';

/** A file that is half written, or between a delete and a rename, looks broken. This is its time to come right. */
const GRACE_MS = 300;

export interface StageOptions {
  /** From the command line. They overrule what is saved with each model. */
  settings?: Partial<Settings>;
  watch: boolean;
}

/** What is on show: one model, its settings and a skybox, kept in step with their files. */
export class Stage {
  readonly store: StateStore;
  /** The model in the picture. */
  shown?: Document;

  /** A model that has not loaded yet. The old one stays until it does, even if that takes a mended file. */
  private wanted?: Document;
  private readonly pool: TaskPool;
  private readonly skybox = new SkyboxLoader();
  private readonly cast = new Cast();
  private readonly loop = new RefreshLoop(
    (round) => this.refresh(round),
    (error) => this.report([toDiagnostic(error, this.latest?.path ?? '')], { opening: undefined }),
  );
  private readonly watcher?: DependencyWatcher;
  /** The settings that outlast a model. */
  private general: Settings;
  private readonly filesRead = new Set<string>();
  private fileProblems: Diagnostic[] = [];
  private actionProblems: Diagnostic[] = [];
  private blobCount = 0;
  private heldBack?: { problems: Diagnostic[]; until: number };

  constructor(pool: TaskPool, { settings, watch }: StageOptions) {
    this.pool = pool;
    this.general = { ...DEFAULT_SETTINGS, ...settings };
    this.store = new StateStore({
      revision: 0,
      settings: this.general,
      settingsEpoch: 0,
      hasUnsavedChanges: false,
      diagnostics: [],
      recent: [],
      hasNativeDialogs: false,
    });
    if (!watch) return;
    this.watcher = new DependencyWatcher((touched, noticedAt) => {
      const supersedes = touched.has(this.latest?.path ?? '');
      void this.loop.request({ touched, noticedAt, supersedes });
    });
  }

  get settings(): Settings {
    return { ...this.general, ...this.shown?.edits.settings };
  }

  /** The model last asked for, whether or not it could be read. */
  get latest(): Document | undefined {
    return this.wanted ?? this.shown;
  }

  /** Why the model last asked for is not the one on show. */
  get problemsOfWanted(): Diagnostic[] | undefined {
    return this.wanted?.diagnostics;
  }

  /** Every path that the picture depends on. */
  get reads(): string[] {
    return this.parts.flatMap((part) => part.dependencies).flatMap((record) => [...record.keys()]);
  }

  /** Resolves when the model is on show, or its error is. */
  show(document: Document): Promise<void> {
    this.wanted = document;
    this.report([], { opening: document.path, notice: undefined });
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
    this.store.update({ opening: undefined, loading: undefined, notice: { text: 'Cancelled' } });
    return true;
  }

  /** Takes in a file that Drydock wrote, before the watcher can report it as the user's save. */
  catchUp(written: string): Promise<void> {
    return this.loop.request({ touched: [written] });
  }

  /** `fromPage` says that the page already has these values, and may have newer ones. */
  async change(values: Partial<Settings>, fromPage: boolean): Promise<void> {
    const { shown } = this;
    const before = filesNamedBy(this.settings);
    const saved = shown ? pickSettings(SAVED_SETTINGS, values) : {};
    const general = Object.entries(values).filter(([name]) => !(name in saved));
    this.general = { ...this.general, ...Object.fromEntries(general) };
    if (Object.keys(saved).length > 0) shown?.edit({ settings: { ...shown.edits.settings, ...saved } });
    const isNewToPage = !fromPage && Object.keys(values).length > 0;
    const settingsEpoch = this.store.state.settingsEpoch + (isNewToPage ? 1 : 0);
    this.store.update({ settings: this.settings, settingsEpoch, hasUnsavedChanges: shown?.isEdited ?? false });
    if (filesNamedBy(this.settings) !== before) await this.loop.request();
  }

  async chooseMaps(maps: MapChoice[]): Promise<void> {
    this.shown?.edit({ maps });
    await this.loop.request();
  }

  async link(asked: string, file: string): Promise<void> {
    this.latest?.edit({ links: { ...this.latest.edits.links, [asked]: file } });
    await this.loop.request();
  }

  async recast(objects: CastMember[], settings: Partial<Settings>): Promise<void> {
    if (!this.shown) return;
    this.shown.edit({ objects });
    await Promise.all([this.change(settings, false), this.loop.request()]);
  }

  /** The problems of the user's last action, such as a bake. They replace those of the one before. */
  report(problems: Diagnostic[], change: Partial<WorkspaceState> = {}): void {
    this.actionProblems = problems;
    this.store.update({ ...change, diagnostics: [...problems, ...this.fileProblems] });
  }

  async close(): Promise<void> {
    await Promise.all([this.watcher?.close(), this.loop.close()]);
  }

  private get parts(): { dependencies: Dependencies[]; diagnostics: Diagnostic[] }[] {
    return [this.wanted, this.shown, this.cast, this.skybox].filter((part) => part !== undefined);
  }

  private async refresh(round: Round): Promise<void> {
    const { wanted } = this;
    const pass = new Reading(this.pool, round, this.filesRead);
    const ticker = setInterval(() => round.signal.aborted || this.showProgress(pass.loading), PROGRESS_EVERY_MS);
    try {
      await this.update(wanted, pass);
    } finally {
      clearInterval(ticker);
      this.showProgress(undefined);
    }
    const dependencies = this.parts.flatMap((part) => part.dependencies);
    this.watcher?.follow(dependencies, this.shown?.root === undefined ? [] : [this.shown.root]);

    const problems = this.parts.flatMap((part) => part.diagnostics);
    if (await this.isPassing(problems, round)) return;
    this.heldBack = undefined;
    if (wanted === this.wanted || !this.wanted) this.publish(problems, round.noticedAt);
  }

  private async update(wanted: Document | undefined, pass: Reading): Promise<void> {
    await wanted?.update(pass);
    if (wanted?.scene && wanted === this.wanted) [this.shown, this.wanted] = [wanted, undefined];
    else await this.shown?.update(pass);
    await this.cast.update(this.shown, this.settings.tuning, pass);
    await this.skybox.update(this.settings.skybox, pass);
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

  private looksWorse(problems: Diagnostic[]): boolean {
    const known = new Set(this.fileProblems.map((problem) => problem.message));
    const fresh = problems.filter((problem) => !known.has(problem.message));
    const lostAnImage = (this.shown?.blobs.length ?? 0) < this.blobCount;
    return hasErrors(fresh) || lostAnImage;
  }

  private publish(problems: Diagnostic[], noticedAt: number | undefined): void {
    const { state } = this.store;
    const { shown, settings } = this;
    const picture = { model: shown?.scene, objects: this.cast.objects, skybox: this.skybox.handles };
    const files = [...this.filesRead];
    const isNew =
      files.length > 0 ||
      !isDeepStrictEqual(picture, { model: state.model, objects: state.objects ?? [], skybox: state.skybox });
    const settingsMoved = !isDeepStrictEqual(settings, state.settings);
    const isQuiet =
      !isNew &&
      !settingsMoved &&
      state.opening === undefined &&
      isDeepStrictEqual(this.wanted?.askedFiles, state.failed) &&
      isDeepStrictEqual(problems, this.fileProblems);
    if (isQuiet && state.hasUnsavedChanges === (shown?.isEdited ?? false)) return;

    this.filesRead.clear();
    this.fileProblems = problems;
    this.blobCount = shown?.blobs.length ?? 0;
    this.store.offer('model', shown?.blobs ?? []);
    this.store.offer('cast', this.cast.blobs);
    this.store.offer('skybox', this.skybox.faces?.map(({ handle, bytes }) => [handle.key, bytes]) ?? []);
    const reload = noticedAt !== undefined && files.length > 0 ? { files, noticedAt, readyAt: Date.now() } : undefined;
    this.report(picture.model?.geometry === state.model?.geometry ? this.actionProblems : [], {
      ...picture,
      revision: state.revision + (isNew ? 1 : 0),
      settings,
      settingsEpoch: state.settingsEpoch + (settingsMoved ? 1 : 0),
      hasUnsavedChanges: shown?.isEdited ?? false,
      opening: undefined,
      failed: this.wanted?.askedFiles,
      notice: reload ? undefined : state.notice,
      reload: isNew ? reload : state.reload,
    });
  }
}

/** The settings that decide what is read from the disk. */
function filesNamedBy({ skybox, tuning }: Settings): string {
  return JSON.stringify([skybox, tuning.map(({ effect, choices }) => [effect, choices])]);
}
