import { MessageChannel } from 'node:worker_threads';
import { isDeepStrictEqual } from 'node:util';
import { InputError, warning, type Diagnostic } from '../../core/diagnostic.ts';
import type { ImageHandle, WorkspaceState } from '../../core/protocol.ts';
import { BAKE_SETTINGS } from '../../core/settings/bake-settings.ts';
import { pickSettings } from '../../core/settings/setting.ts';
import type { OcclusionMap } from '../bake/baker.ts';
import { withHandle } from './image-cache.ts';
import type { Stage } from './stage.ts';
import type { TaskPool } from './task-pool.ts';

interface Baked {
  map: OcclusionMap;
  image: ImageHandle;
  sceneId: number;
  inputs: object;
}

/** All that a bake depends on. Strength is applied when the map is drawn or written. */
function inputsOf({ scene, settings }: WorkspaceState): object {
  return { ...pickSettings(BAKE_SETTINGS, settings), strength: 1, geometry: scene?.geometry };
}

/** Holds the window's bake of the model on show. Nothing is written until it is exported. */
export class Bakery {
  private readonly stage: Stage;
  private readonly pool: TaskPool;
  private baked?: Baked;

  constructor(stage: Stage, pool: TaskPool) {
    this.stage = stage;
    this.pool = pool;
    stage.store.derive((state) => {
      if (this.baked && this.baked.sceneId !== state.scene?.id) this.keep(undefined);
      const { baked } = this;
      const isStale = !isDeepStrictEqual(baked?.inputs, inputsOf(state));
      return { occlusion: baked && { image: baked.image, uvSet: baked.map.uvSet, isStale } };
    });
  }

  get map(): OcclusionMap | undefined {
    return this.baked?.map;
  }

  /** Returns the warnings. A failed or cancelled bake leaves the one before it in place. */
  async bake(signal: AbortSignal): Promise<Diagnostic[]> {
    const { shown, store } = this.stage;
    const { state } = store;
    if (!shown?.model || !state.scene) return [];
    const { port1, port2 } = new MessageChannel();
    store.update({ job: { label: 'Baking', share: 0 } });
    port1.on('message', (share: number) => {
      if (!signal.aborted) store.update({ job: { label: 'Baking', share } });
    });
    const job = { path: shown.path, geometry: shown.model.bytes, settings: state.settings, progress: port2 };
    const { value: map, error } = await this.pool
      .run('bake', job, { signal, transferList: [port2] })
      .finally(() => port1.removeAllListeners().close());
    if (!map) throw new InputError(error?.message ?? 'the bake failed', error);

    const { handle } = withHandle({
      width: map.size,
      height: map.size,
      channels: 1,
      hasAlpha: false,
      bytes: map.openness,
    });
    this.keep({ map, image: handle, sceneId: state.scene.id, inputs: inputsOf(state) });
    store.update({ revision: store.state.revision + 1, reload: undefined });
    return map.warnings.map((message) => warning(message, { file: shown.path }));
  }

  discard(): void {
    const { store } = this.stage;
    this.keep(undefined);
    store.update({ revision: store.state.revision + 1, reload: undefined, notice: undefined });
  }

  private keep(baked: Baked | undefined): void {
    this.baked = baked;
    this.stage.store.offer('bake', baked ? [[baked.image.key, baked.map.openness]] : []);
  }
}
