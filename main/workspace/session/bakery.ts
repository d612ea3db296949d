import { isDeepStrictEqual } from 'node:util';
import type { BakePlan } from '../../../core/bake/plan.ts';
import { warning, type Diagnostic } from '../../../core/diagnostic.ts';
import type { BakedOcclusion, WorkspaceState } from '../../../core/protocol.ts';
import { BAKE_SETTINGS } from '../../../core/recipe/bake-settings.ts';
import { pickSettings } from '../../../core/recipe/setting.ts';
import type { BakedMap } from '../../../pipeline/bake/bake-maps.ts';
import { withHandle } from './image-cache.ts';
import type { BakeNews } from '../threads/bake-task.ts';
import type { Stage } from './stage.ts';
import { valueOf } from '../threads/task.ts';
import type { TaskPool } from '../threads/task-pool.ts';

/** Long enough after a model opens that its first picture is not held up. */
const WARM_UP_AFTER_MS = 500;
/** A larger model takes longer to rehearse on than the rehearsal saves. */
const MOST_WARM_UP_TRIANGLES = 20_000;

/** All that a bake depends on. Strength is applied when the map is drawn or written. */
interface Inputs {
  sceneId?: number;
  geometry?: string;
  others: unknown;
}

export interface Baked {
  inputs: Inputs;
  maps: BakedMap[];
  shown: BakedOcclusion['maps'];
  /** The model with the UV set that was made for these maps. */
  unwrapped?: { key: string; bytes: Uint8Array };
}

function inputsOf({ model: scene, settings }: WorkspaceState): Inputs {
  const masks = (settings.alphaMask ? (scene?.materials ?? []) : []).map(({ maps: { diffuse, opacity } }) => [
    diffuse?.image?.holes !== undefined && [diffuse.image.holes, diffuse.uv, diffuse.transform],
    opacity?.image && [opacity.image.key, opacity.uv, opacity.transform],
  ]);
  const others = [{ ...pickSettings(BAKE_SETTINGS, settings), strength: 1 }, masks];
  return { sceneId: scene?.id, geometry: scene?.geometry, others };
}

/** Holds the window's bake of the model on show. Nothing is written until it is exported. */
export class Bakery {
  finished?: Baked;
  private draft?: Baked;
  private lastTried?: Inputs;
  private plan?: { key?: string; result: BakePlan };
  private unwrapped?: Baked['unwrapped'];
  private warmUp?: NodeJS.Timeout;
  private readonly stage: Stage;
  private readonly pool: TaskPool;

  constructor(stage: Stage, pool: TaskPool) {
    this.stage = stage;
    this.pool = pool;
    stage.store.derive((state) => ({ occlusion: this.describe(state) }));
    stage.store.subscribe(() => {
      const { bytes, summary } = stage.shown?.model ?? {};
      if (!bytes || !summary || summary.triangles > MOST_WARM_UP_TRIANGLES) return;
      this.warmUp ??= setTimeout(() => void pool.run('rehearseBake', bytes).catch(() => undefined), WARM_UP_AFTER_MS);
    });
  }

  /** Whether anything has changed since the last bake was started. */
  get isDue(): boolean {
    const { state } = this.stage.store;
    return state.model !== undefined && !isDeepStrictEqual(this.lastTried, inputsOf(state));
  }

  /** Returns the warnings. A failed or cancelled bake leaves the one before it in place. */
  async bake(signal: AbortSignal): Promise<Diagnostic[]> {
    const { shown, store } = this.stage;
    const { settings } = store.state;
    const inputs = (this.lastTried = inputsOf(store.state));
    if (!shown?.model) return [];
    const { path, materials, model } = shown;
    store.update({ job: { label: 'Baking', share: 0 } });
    const { coverages, unwrapReason } = await this.planFor(model.bytes, inputs.geometry, signal);
    const unwrapped = unwrapReason
      ? await this.unwrap(model.bytes, `${inputs.geometry}-${settings.size}`, signal)
      : undefined;
    signal.throwIfAborted();

    const bakedOf = (maps: BakedMap[]): Baked => ({ inputs, maps, shown: maps.map(toShown), unwrapped });
    const onNews = (news: BakeNews): void => {
      if ('share' in news) return store.update({ job: { label: 'Baking', share: news.share } });
      this.draft = bakedOf(news.draft);
      this.redraw();
    };
    try {
      const job = { path, geometry: unwrapped?.bytes ?? model.bytes, materials, coverages, settings };
      const outcome = await this.pool.run('bake', job, { signal, onNews });
      signal.throwIfAborted();
      const { maps, warnings } = valueOf(outcome);
      this.finished = bakedOf(maps);
      this.draft = undefined;
      this.redraw();
      return warnings.map((message) => warning(message, { file: path }));
    } finally {
      // When a newer bake has taken over, the draft stays until that one has its own.
      if (this.draft && this.lastTried === inputs) {
        this.draft = undefined;
        this.redraw();
      }
    }
  }

  discard(): void {
    this.finished = undefined;
    this.redraw({ notice: undefined });
  }

  close(): void {
    clearTimeout(this.warmUp);
  }

  private async planFor(geometry: Uint8Array, key: string | undefined, signal: AbortSignal): Promise<BakePlan> {
    if (this.plan && this.plan.key === key) return this.plan.result;
    this.plan = { key, result: await this.pool.run('planBake', geometry, { signal }) };
    return this.plan.result;
  }

  private async unwrap(geometry: Uint8Array, key: string, signal: AbortSignal): Promise<Baked['unwrapped']> {
    if (this.unwrapped?.key === key) return this.unwrapped;
    const { store, settings } = this.stage;
    store.update({ job: { label: 'Unwrapping' } });
    this.unwrapped = { key, ...(await this.pool.run('unwrap', { geometry, size: settings.size }, { signal })) };
    signal.throwIfAborted();
    store.update({ job: { label: 'Baking', share: 0 } });
    return this.unwrapped;
  }

  private redraw(more: Partial<WorkspaceState> = {}): void {
    const { store } = this.stage;
    store.update({ revision: store.state.revision + 1, reload: undefined, ...more });
  }

  private describe(state: WorkspaceState): BakedOcclusion | undefined {
    const inputs = inputsOf(state);
    if (this.finished?.inputs.sceneId !== inputs.sceneId) this.finished = undefined;
    if (this.draft?.inputs.sceneId !== inputs.sceneId) this.draft = undefined;
    const baked = this.draft ?? this.finished;
    const blobs = baked?.shown.map(({ image }, at): [string, Uint8Array] => [image.key, baked.maps[at].openness]) ?? [];
    this.stage.store.offer('bake', baked?.unwrapped ? [...blobs, [baked.unwrapped.key, baked.unwrapped.bytes]] : blobs);
    if (!baked) return undefined;

    const isStale = !isDeepStrictEqual(this.finished?.inputs, inputs);
    // A map on the model's own UVs is worth showing after a save. One on UVs made for the old model is not.
    if (baked.unwrapped && baked.inputs.geometry !== inputs.geometry) return { maps: [], isStale };
    return { maps: baked.shown, geometry: baked.unwrapped?.key, isStale };
  }
}

function toShown({ size, openness, uvSet, material }: BakedMap): BakedOcclusion['maps'][number] {
  const { handle } = withHandle({ width: size, height: size, channels: 1, hasAlpha: false, bytes: openness });
  return { image: handle, uvSet, material };
}
