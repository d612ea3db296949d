import { planBake } from '../../../core/bake/plan.ts';
import type { Progress } from '../../../core/protocol.ts';
import { DEFAULT_RECIPE, type Recipe } from '../../../core/recipe/recipe.ts';
import { bakeModel, DRAFTS, type Bake } from '../../../pipeline/bake/bake-model.ts';
import { DiskFiles, isFolder } from '../../../pipeline/files/disk-files.ts';
import type { Input } from '../../../pipeline/open/input.ts';
import { ensureTangents, modelFor, openModel, requestOf } from '../../../pipeline/open/open-model.ts';
import type { TaskControl } from '../../../pipeline/threads/serve-tasks.ts';
import { showerOf, type ShownBake } from './shown-bake.ts';
import { attempt, type Outcome } from './task.ts';

export interface BakeTask {
  input: Input;
  recipe: Recipe;
  needsTangents: boolean;
  hasDrafts: boolean;
}

export type BakeNews = Progress | ShownBake;
type Finished = ShownBake & Pick<Bake, 'warnings'> & { isUnwrapped: boolean };

/**
 * It starts from the files, as an export does, which then finds this bake in the cache. Its dependencies are those
 * that the scene does not watch: the high model, the cage, and what they name.
 */
export async function bake(task: BakeTask, { signal, tell }: TaskControl<BakeNews>): Promise<Outcome<Finished>> {
  const { settings } = task.recipe;
  const own = new DiskFiles();
  const opened = await openModel(requestOf(task), own);
  const model = await modelFor(settings.to, opened, own);
  const shown = showerOf(opened.model, model, task.needsTangents);
  let mayLackFile = true;
  const outcome = await attempt(task.input.path, async (files): Promise<Finished> => {
    const baked = await bakeModel(model, settings, files, {
      signal,
      isCached: true,
      onUnwrap: () => tell({ label: 'Unwrapping' }),
      onDraft: task.hasDrafts ? async (draft) => tell(await shown(draft)) : undefined,
      onProgress: (share) => tell({ label: 'Baking', share }),
    });
    mayLackFile = baked.lacksFile === true;
    return { ...(await shown(baked)), warnings: baked.warnings, isUnwrapped: baked.unwrapReason !== undefined };
  });
  // Repainting the model's own maps changes only a bake of colours. A folder matters while a file may be missing.
  const hasColours = settings.kinds.includes('diffuse');
  const matters = (path: string): boolean =>
    isFolder(path) ? mayLackFile : path !== task.input.path && (hasColours || !opened.search.found.includes(path));
  return { ...outcome, dependencies: new Map([...outcome.dependencies].filter(([path]) => matters(path))) };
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
