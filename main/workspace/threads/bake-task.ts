import { planBake } from '../../../core/bake/plan.ts';
import type { Progress } from '../../../core/protocol.ts';
import { DEFAULT_RECIPE, type Recipe } from '../../../core/recipe/recipe.ts';
import { bakeModel, DRAFTS, type Bake, type BakedMap } from '../../../pipeline/bake/bake-model.ts';
import { DiskFiles } from '../../../pipeline/files/disk-files.ts';
import { geometryOf, type Geometry } from '../../../pipeline/open/geometry.ts';
import type { Input } from '../../../pipeline/open/input.ts';
import { ensureTangents, modelFor, openModel, requestOf } from '../../../pipeline/open/open-model.ts';
import type { TaskControl } from '../../../pipeline/threads/serve-tasks.ts';

export interface BakeTask {
  input: Input;
  recipe: Recipe;
  needsTangents: boolean;
  hasDrafts: boolean;
}

/** With the model's geometry, when the maps needed a new UV set, or vertices for each instance. */
export type ShownBake = { maps: BakedMap[]; isUnwrapped: boolean } & Partial<Geometry>;
export type BakeNews = Progress | ShownBake;

/** It starts from the files, as an export does, which then finds this bake in the cache. */
export async function bake(
  task: BakeTask,
  { signal, tell }: TaskControl<BakeNews>,
): Promise<ShownBake & Pick<Bake, 'warnings'>> {
  const files = new DiskFiles();
  const opened = await openModel(requestOf(task), files);
  let geometry: Promise<Geometry> | undefined;
  async function shown({ maps, model, unwrapReason }: Bake): Promise<ShownBake> {
    // Tangents that were made for the normal maps are not enough for an effect.
    const asRead = { ...model, mesh: { ...model.mesh, tangents: opened.model.mesh.tangents && model.mesh.tangents } };
    const drawn = async (): Promise<Geometry> =>
      geometryOf(task.needsTangents ? await ensureTangents({ model: asRead }, true) : model);
    const isReshaped = unwrapReason !== undefined || !model.copies !== !opened.model.copies;
    return { maps, isUnwrapped: unwrapReason !== undefined, ...(isReshaped && (await (geometry ??= drawn()))) };
  }
  const baked = await bakeModel(await modelFor(task.recipe.settings.to, opened, files), task.recipe.settings, files, {
    signal,
    isCached: true,
    onUnwrap: () => tell({ label: 'Unwrapping' }),
    onDraft: task.hasDrafts ? async (draft) => tell(await shown(draft)) : undefined,
    onProgress: (share) => tell({ label: 'Baking', share }),
  });
  return { ...(await shown(baked)), warnings: baked.warnings };
}

/** A draft that nobody sees, which leaves this thread's reader and kernels compiled for the first real one. */
export async function rehearse(input: Input): Promise<void> {
  const files = new DiskFiles();
  const model = await ensureTangents(await openModel(requestOf({ input, recipe: DEFAULT_RECIPE }), files));
  const { coverages, unwrapReason } = planBake(model);
  const settings = { ...DEFAULT_RECIPE.settings, ...DRAFTS[0] };
  if (!unwrapReason)
    await bakeModel(model, settings, files, { coverages: coverages.slice(0, 1), threads: 1, device: 'cpu' });
}
