import { extensionOf } from '../../core/files/paths.ts';
import { withSettings } from '../../core/recipe/recipe.ts';
import { bakeOne } from '../bake/bake-one.ts';
import { DiskFiles } from '../files/disk-files.ts';
import { namesFolder } from '../files/names-folder.ts';
import { inputOf } from '../open/input.ts';
import { recipeFor } from '../open/open-input.ts';
import { failingAs, UsageError } from './errors.ts';
import { asText, modelFlagsOf, pathOf } from './options.ts';
import type { BakeOptions, BakeResult, Path } from './types.ts';

export async function bake(file: Path, target: Path, options: BakeOptions): Promise<BakeResult> {
  const [path, output, flags] = [pathOf(file), pathOf(target), modelFlagsOf(options)];
  const { raw, threads, device, force, signal, onProgress } = options;
  const isFolder = namesFolder(asText(target));
  const { kinds = ['ao'] } = flags.settings ?? {};
  if (!isFolder && kinds.length > 1) throw new UsageError(() => 'with several kinds, the output must be a folder');
  if (!isFolder && extensionOf(output) !== 'png')
    throw new UsageError(() => 'the output of bake must end in .png, or be a folder');
  return failingAs(path, signal, async (diagnostics) => {
    const [input, files] = [inputOf(path, flags), new DiskFiles()];
    const saved = await recipeFor(input, flags, files);
    diagnostics.push(...saved.warnings);
    // One PNG cannot hold all the kinds that a recipe may have.
    const recipe = isFolder ? saved.recipe : withSettings(saved.recipe, { kinds });
    const job = { input, recipe, output, isFolder, force, reads: files.dependencies.keys() };
    return bakeOne({ ...job, bake: { raw, threads, device } }, { signal, onProgress }, diagnostics);
  });
}
