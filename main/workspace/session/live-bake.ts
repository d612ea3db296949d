import { isDeepStrictEqual } from 'node:util';
import { toDiagnostic, warning, type Diagnostic } from '../../../core/diagnostic.ts';
import { mapValues } from '../../../core/map-values.ts';
import type { Baked, ImageHandle, Progress, WorkspaceState } from '../../../core/protocol.ts';
import type { BakeNews } from '../threads/bake-task.ts';
import type { ModelData } from '../threads/model-tasks.ts';
import type { ShownBake } from '../threads/shown-bake.ts';
import type { TaskPool } from '../threads/task-pool.ts';
import { valueOf } from '../threads/task.ts';
import type { LoadedImage } from '../threads/shown-image.ts';
import { BakeFiles, inputsOf, type Inputs } from './bake-inputs.ts';
import { blobOf, withHandle } from './image-cache.ts';
import type { LiveScene } from './live-scene.ts';
import type { Blobs, StateStore } from './state-store.ts';

/** Long enough after a model opens that its first picture is not held up. */
const REHEARSE_AFTER_MS = 500;
/** A larger model takes longer to rehearse on than the rehearsal saves. */
const MOST_REHEARSED_TRIANGLES = 20_000;

interface Result {
  inputs: Inputs;
  baked: Baked;
  blobs: Blobs;
}

/** Keeps the bake that the recipe asks for on show. Nothing is written until it is exported. */
export class LiveBake {
  /** Resolves when the newest bake has ended, however it did. */
  settled: Promise<void> = Promise.resolve();
  /** The files of the newest bake that are not the scene's. */
  reads: string[] = [];
  private finished?: Result;
  private draft?: Result;
  private tried?: Inputs;
  /** A bake may fail on a file that is half written, whose mended form has the very geometry that is on show. */
  private failedOn?: ModelData;
  private running?: AbortController;
  private readonly files?: BakeFiles;

  constructor(
    private readonly store: StateStore,
    private readonly pool: TaskPool,
    private readonly scene: LiveScene,
    private readonly options: { isLive: boolean },
  ) {
    store.derive((state) => this.describe(state));
    if (!options.isLive) return;
    this.files = new BakeFiles(() => store.update({}));
    let rehearsal: NodeJS.Timeout | undefined;
    store.subscribe(({ model, settings }) => {
      const input = scene.shown?.model.input;
      if (!input || settings.ao || (model?.summary.triangles ?? Infinity) > MOST_REHEARSED_TRIANGLES) return;
      rehearsal ??= setTimeout(() => void pool.run('rehearseBake', input).catch(Boolean), REHEARSE_AFTER_MS).unref();
    });
  }

  get hasResult(): boolean {
    return this.finished !== undefined;
  }

  /** How often a file that only the bake reads has been saved. */
  get saves(): number {
    return this.files?.saves ?? 0;
  }

  /** Bakes what is out of date, even if that has failed or been cancelled before. */
  request(): Promise<void> {
    this.files?.catchUp();
    const inputs = inputsOf(this.store.state, this.files);
    const isUnderWay = this.running && isDeepStrictEqual(inputs, this.tried);
    if (this.store.state.isBakeOutdated && !isUnderWay) this.start(inputs);
    return this.settled;
  }

  /** Says whether a bake was under way. */
  cancel(): boolean {
    const { running } = this;
    running?.abort();
    return running !== undefined;
  }

  async close(): Promise<void> {
    this.cancel();
    await this.files?.close();
  }

  private describe(state: WorkspaceState): Partial<WorkspaceState> {
    const inputs = inputsOf(state, this.files);
    const isAnother = inputs?.modelId !== this.tried?.modelId;
    if (isAnother) [this.finished, this.draft] = [undefined, undefined];
    const isReadAnew = this.failedOn && this.failedOn !== this.scene.shown?.model.data;
    const hasChanged = isReadAnew || !isDeepStrictEqual(inputs, this.tried);
    // One that failed is tried again, or its error would outlast its cause.
    if (isAnother || (hasChanged && (state.settings.bakeOnSave || this.failedOn))) this.start(inputs);

    const result = this.draft ?? this.finished;
    // A map on the model's own UVs is worth showing after a save. One on vertices made for the old model is not.
    const fits = result && (!result.baked.geometry || result.inputs.geometry === inputs?.geometry);
    const baked = fits ? result.baked : undefined;
    this.store.offer('bake', result?.blobs ?? []);
    const { bakedMap } = state.settings;
    const shownMap = baked && bakedMap !== 'none' ? bakedMap : undefined;
    return {
      baked,
      shownMap,
      revision: state.revision + (baked === state.baked && shownMap === state.shownMap ? 0 : 1),
      isBakeOutdated: inputs && !isDeepStrictEqual(inputs, this.finished?.inputs),
    };
  }

  /** A newer bake takes over from the one under way. */
  private start(inputs: Inputs | undefined): void {
    this.running?.abort();
    const running = (this.running = new AbortController());
    [this.tried, this.failedOn] = [inputs, undefined];
    this.files?.follow(inputs?.files ?? []);
    // Not at once, since this may be called in the middle of an update.
    this.settled = Promise.resolve().then(async () => {
      const { bake, notice } = inputs ? await this.bake(inputs, running.signal) : { bake: [] };
      if (this.running !== running) return this.settled;
      [this.running, this.draft] = [undefined, undefined];
      this.store.report({ bake }, { baking: undefined, ...(notice && { notice }) });
    });
  }

  private async bake(inputs: Inputs, signal: AbortSignal): Promise<{ bake: Diagnostic[]; notice?: string }> {
    const { store, options } = this;
    const { shown } = this.scene;
    if (!shown || signal.aborted) return { bake: [] };
    const { input, needsTangents, data } = shown.model;
    const startedAt = performance.now();
    const onNews = (news: BakeNews): void => {
      if ('sheets' in news) this.draft = resultOf(inputs, news);
      store.update('sheets' in news ? { reload: undefined } : { baking: news satisfies Progress });
    };
    store.withdraw('bake', { baking: { label: 'Baking', share: 0 } });
    try {
      const task = { input, recipe: shown.recipe.recipe, needsTangents, hasDrafts: options.isLive };
      const outcome = await this.pool.run('bake', task, { signal, onNews });
      signal.throwIfAborted();
      this.reads = [...outcome.dependencies.keys()];
      this.files?.add(outcome.dependencies);
      const { warnings, isUnwrapped, ...baked } = valueOf(outcome);
      this.finished = resultOf(inputs, baked);
      const seconds = ((performance.now() - startedAt) / 1000).toFixed(1);
      return {
        bake: warnings.map((message) => warning(message, { file: input.path })),
        notice: `Baked in ${seconds} s${isUnwrapped ? ', on a new UV set' : ''}`,
      };
    } catch (error) {
      if (signal.aborted) return { bake: [], notice: 'Cancelled' };
      this.failedOn = data;
      return { bake: [toDiagnostic(error, input.path)] };
    }
  }
}

function resultOf(inputs: Inputs, { sheets, bytes, ...rest }: ShownBake): Result {
  const blobs: Blobs = bytes && rest.geometry ? [[rest.geometry, bytes]] : [];
  const offered = (image: LoadedImage): ImageHandle => {
    const held = withHandle(image);
    blobs.push(blobOf(held));
    return held.handle;
  };
  const handles = sheets.map(({ images, thumbnails, missed, ...sheet }) => ({
    ...sheet,
    images: mapValues(images, offered),
    thumbnails: mapValues(thumbnails, offered),
    missed: missed && offered(missed),
  }));
  return { inputs, baked: { ...rest, sheets: handles }, blobs };
}
