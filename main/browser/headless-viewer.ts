import pLimit from 'p-limit';
import { hasErrors, warning, type Diagnostic } from '../../core/diagnostic.ts';
import { viewBin } from '../../core/formats/bin/view-bin.ts';
import type { PictureRequest, WorkspaceState } from '../../core/protocol.ts';
import { pickSettings } from '../../core/recipe/setting.ts';
import { DEFAULT_SETTINGS, VIEWING_SETTINGS } from '../../core/recipe/settings.ts';
import { UV_VIEWS } from '../../core/recipe/view-settings.ts';
import { inputOf } from '../../pipeline/open/input.ts';
import type { ModelFlags } from '../../pipeline/open/open-input.ts';
import { LiveBake } from '../workspace/session/live-bake.ts';
import { LiveScene } from '../workspace/session/live-scene.ts';
import { makeOnDemand } from '../workspace/session/on-demand.ts';
import { OpenRecipe } from '../workspace/session/recipes/open-recipe.ts';
import { StateStore } from '../workspace/session/state-store.ts';
import { TaskPool } from '../workspace/threads/task-pool.ts';
import { openCapturePage } from './capture-page.ts';

export interface Picture {
  /** Absent when there are errors. */
  png?: Uint8Array;
  diagnostics: Diagnostic[];
}

export interface HeadlessViewer {
  /** It may be called again before it is done: one model is then read while the other is drawn. */
  draw(path: string, flags: ModelFlags, request: PictureRequest): Promise<Picture>;
  /** The files that the pictures so far depend on. */
  reads: ReadonlySet<string>;
  close(): Promise<void>;
}

/** The viewer's own viewport in a headless browser, which starts while the first model is read. */
export async function startHeadlessViewer(): Promise<HeadlessViewer> {
  const [store, pool] = [new StateStore(), new TaskPool()];
  const scene = new LiveScene(store, pool, { watch: false });
  const bake = new LiveBake(store, pool, scene, { hasDrafts: false });
  const onDemand = makeOnDemand(store, pool);
  const page = await openCapturePage(store);
  const reads = new Set<string>();

  async function read(
    ...[path, flags, request]: Parameters<HeadlessViewer['draw']>
  ): Promise<Omit<Picture, 'png'> & { png?: Promise<Uint8Array> }> {
    const input = inputOf(path, flags);
    const own = new OpenRecipe(input, flags, { hasEdits: false });
    await own.refresh();
    scene.look(pickSettings(VIEWING_SETTINGS, { ...DEFAULT_SETTINGS, ...flags.settings }));
    await scene.show(input, (model) =>
      model === path ? own : new OpenRecipe(inputOf(model), {}, { hasEdits: false }),
    );
    await bake.settled;
    await onDemand();
    for (const record of scene.dependencies) for (const file of record.keys()) reads.add(file);
    const { state } = store;
    const diagnostics = (state.failed && scene.latest?.diagnostics) ?? state.diagnostics;
    if (hasErrors(diagnostics)) return { diagnostics };
    const idle = idleFlags(flags, state, scene.shown?.model.data?.bytes).map((message) =>
      warning(message, { file: path }),
    );
    return { diagnostics: [...diagnostics, ...idle], png: page.capture({ state, request }) };
  }

  const inTurn = pLimit(1);
  return {
    reads,
    async draw(...args) {
      const picture = await inTurn(read, ...args);
      return { ...picture, png: await picture.png };
    },
    async close() {
      await Promise.allSettled([page.close(), scene.close().then(() => pool.close())]);
    },
  };
}

/** Flags that had nothing to work on. A picture alone would not show that. */
function idleFlags(given: ModelFlags, { settings, objects }: WorkspaceState, geometry?: Uint8Array): string[] {
  const lacksEffect = given.tuning !== undefined && !objects?.at(0)?.effect;
  const lacksUvs = UV_VIEWS.includes(settings.view) && geometry && !viewBin(geometry).mesh.uvSets[settings.uvSet];
  return [
    ...(lacksEffect ? ['--set, --technique and --choose do nothing, because there is no effect'] : []),
    ...(lacksUvs ? [`the model has no UV set ${settings.uvSet}`] : []),
  ];
}
