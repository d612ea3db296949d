import { isDeepStrictEqual } from 'node:util';
import { toDiagnostic, warning, type Diagnostic } from '../../../core/diagnostic.ts';
import type { BakedOcclusion, Progress, WorkspaceState } from '../../../core/protocol.ts';
import { BAKE_SETTINGS } from '../../../core/recipe/bake-settings.ts';
import { pickSettings } from '../../../core/recipe/setting.ts';
import type { BakeNews, ShownBake } from '../threads/bake-task.ts';
import type { ModelData } from '../threads/model-tasks.ts';
import type { TaskPool } from '../threads/task-pool.ts';
import { blobOf, withHandle } from './image-cache.ts';
import type { LiveScene } from './live-scene.ts';
import type { Blobs, StateStore } from './state-store.ts';

/** Long enough after a model opens that its first picture is not held up. */
const REHEARSE_AFTER_MS = 500;
/** A larger model takes longer to rehearse on than the rehearsal saves. */
const MOST_REHEARSED_TRIANGLES = 20_000;

/** All that a bake depends on. Strength is applied when the map is drawn or written, unless the model has AO of its own. */
interface Inputs {
  modelId: number;
  geometry: string;
  others: unknown;
}

interface Result {
  inputs: Inputs;
  occlusion: BakedOcclusion;
  blobs: Blobs;
}

/** Nothing, where the recipe asks for no bake. */
function inputsOf({ model, settings }: WorkspaceState): Inputs | undefined {
  if (!model || !settings.ao) return undefined;
  const masks = (settings.alphaMask ? model.materials : []).map(({ maps: { diffuse, opacity } }) => [
    diffuse?.image?.holes !== undefined && [diffuse.image.holes, diffuse.uv, diffuse.transform],
    opacity?.image && [opacity.image.key, opacity.uv, opacity.transform],
  ]);
  const others = [
    { ...pickSettings(BAKE_SETTINGS, settings), strength: 1 },
    masks,
    model.materials.map(({ maps: { ao }, pbr }) => ao?.image && [ao, pbr?.occlusionStrength, settings.strength]),
    model.materials.map(({ alphaMode }) => alphaMode),
    model.summary.copies && settings.to,
  ];
  return { modelId: model.id, geometry: model.geometry, others };
}

/** Keeps the bake that the recipe asks for on show. Nothing is written until it is exported. */
export class LiveBake {
  /** Resolves when the newest bake has ended, however it did. */
  settled: Promise<void> = Promise.resolve();
  private finished?: Result;
  private draft?: Result;
  private tried?: Inputs;
  /** A bake may fail on a file that is half written, whose mended form has the very geometry that is on show. */
  private failedOn?: ModelData;
  private running?: AbortController;

  constructor(
    private readonly store: StateStore,
    private readonly pool: TaskPool,
    private readonly scene: LiveScene,
    private readonly options: { hasDrafts: boolean },
  ) {
    store.derive((state) => this.describe(state));
    if (!options.hasDrafts) return;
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

  /** Bakes what is out of date, even if that has failed or been cancelled before. */
  request(): Promise<void> {
    const inputs = inputsOf(this.store.state);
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

  private describe(state: WorkspaceState): Partial<WorkspaceState> {
    const inputs = inputsOf(state);
    const isAnother = inputs?.modelId !== this.tried?.modelId;
    if (isAnother) [this.finished, this.draft] = [undefined, undefined];
    const isReadAnew = this.failedOn && this.failedOn !== this.scene.shown?.model.data;
    const hasChanged = isReadAnew || !isDeepStrictEqual(inputs, this.tried);
    // One that failed is tried again, or its error would outlast its cause.
    if (isAnother || (hasChanged && (state.settings.bakeOnSave || this.failedOn))) this.start(inputs);

    const result = this.draft ?? this.finished;
    // A map on the model's own UVs is worth showing after a save. One on UVs made for the old model is not.
    const fits = result && (!result.occlusion.geometry || result.inputs.geometry === inputs?.geometry);
    const occlusion = fits ? result.occlusion : undefined;
    this.store.offer('bake', result?.blobs ?? []);
    return {
      occlusion,
      revision: state.revision + (occlusion === state.occlusion ? 0 : 1),
      isBakeOutdated: inputs && !isDeepStrictEqual(inputs, this.finished?.inputs),
    };
  }

  /** A newer bake takes over from the one under way. */
  private start(inputs: Inputs | undefined): void {
    this.running?.abort();
    const running = (this.running = new AbortController());
    [this.tried, this.failedOn] = [inputs, undefined];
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
      if ('maps' in news) this.draft = resultOf(inputs, news);
      store.update('maps' in news ? { reload: undefined } : { baking: news satisfies Progress });
    };
    store.report({ bake: [] }, { baking: { label: 'Baking', share: 0 } });
    try {
      const task = { input, recipe: shown.recipe.recipe, needsTangents, ...options };
      const { warnings, ...baked } = await this.pool.run('bake', task, { signal, onNews });
      signal.throwIfAborted();
      this.finished = resultOf(inputs, baked);
      const seconds = ((performance.now() - startedAt) / 1000).toFixed(1);
      return {
        bake: warnings.map((message) => warning(message, { file: input.path })),
        notice: `Baked in ${seconds} s${baked.isUnwrapped ? ', on a new UV set' : ''}`,
      };
    } catch (error) {
      if (signal.aborted) return { bake: [], notice: 'Cancelled' };
      this.failedOn = data;
      return { bake: [toDiagnostic(error, input.path)] };
    }
  }
}

function resultOf(inputs: Inputs, { maps, bytes, geometry }: ShownBake): Result {
  const images = maps.map(({ size, maps: { ao } }) =>
    withHandle({ width: size, height: size, channels: 1, hasAlpha: false, bytes: ao as Uint8Array }),
  );
  const blobs = images.map(blobOf);
  return {
    inputs,
    occlusion: {
      maps: maps.map(({ uvSet, material, hasAuthored }, at) => ({
        image: images[at].handle,
        uvSet,
        material,
        hasAuthored,
      })),
      geometry,
    },
    blobs: bytes && geometry ? [...blobs, [geometry, bytes]] : blobs,
  };
}
