import type { Diagnostic } from '../../core/diagnostic.ts';
import { extensionOf } from '../../core/files/paths.ts';
import { withSettings } from '../../core/recipe/recipe.ts';
import type { ImageJob } from '../export/image-job.ts';
import { DiskFiles } from '../files/disk-files.ts';
import { namesFolder } from '../files/names-folder.ts';
import { inputOf } from '../open/input.ts';
import { recipeFor } from '../open/open-input.ts';
import { failingAs, UsageError } from './errors.ts';
import { asText, modelFlagsOf, pathOf } from './options.ts';
import type { BakeOptions, MaskOptions, Path } from './types.ts';

/** Gives `work` the job that a call of `bake` or `mask` stands for, and the warnings of its recipe to add to. */
export async function withImageJob<Result>(
  name: 'bake' | 'mask',
  [file, target]: Path[],
  options: BakeOptions | MaskOptions,
  work: (job: ImageJob, diagnostics: Diagnostic[]) => Promise<Result>,
): Promise<Result> {
  const [path, output, flags] = [pathOf(file), pathOf(target), modelFlagsOf(options)];
  const isFolder = namesFolder(asText(target));
  const { kinds = ['ao'] } = flags.settings ?? {};
  if (!isFolder && kinds.length > 1) throw new UsageError('with several kinds, the output must be a folder');
  if (!isFolder && extensionOf(output) !== 'png')
    throw new UsageError(`the output of ${name} must end in .png, or be a folder`);
  return failingAs(path, options.signal, async (diagnostics) => {
    const [input, files] = [inputOf(path, flags), new DiskFiles()];
    const saved = await recipeFor(input, flags, files);
    diagnostics.push(...saved.warnings);
    // One PNG cannot hold all the kinds that a recipe may have.
    const recipe = name === 'bake' && !isFolder ? withSettings(saved.recipe, { kinds }) : saved.recipe;
    return work(
      { input, recipe, output, isFolder, force: options.force, reads: files.dependencies.keys() },
      diagnostics,
    );
  });
}
