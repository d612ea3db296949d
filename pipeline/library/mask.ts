import { extensionOf } from '../../core/files/paths.ts';
import { exportMasks } from '../convert/export-masks.ts';
import { DiskFiles } from '../files/disk-files.ts';
import { namesFolder } from '../files/names-folder.ts';
import { inputOf } from '../open/input.ts';
import { recipeFor } from '../open/open-input.ts';
import { failingAs, UsageError } from './errors.ts';
import { asText, modelFlagsOf, pathOf } from './options.ts';
import type { MaskOptions, MaskResult, Path } from './types.ts';

export async function mask(file: Path, target: Path, options: MaskOptions): Promise<MaskResult> {
  const [path, output, flags] = [pathOf(file), pathOf(target), modelFlagsOf(options)];
  const { force, signal, onProgress } = options;
  const isFolder = namesFolder(asText(target));
  if (!isFolder && extensionOf(output) !== 'png')
    throw new UsageError(() => 'the output of mask must end in .png, or be a folder');
  return failingAs(path, signal, async (diagnostics) => {
    const [input, files] = [inputOf(path, flags), new DiskFiles()];
    const { recipe, warnings } = await recipeFor(input, flags, files);
    diagnostics.push(...warnings);
    const job = { input, recipe, output, isFolder, force, reads: files.dependencies.keys() };
    const { written, notes } = await exportMasks(job, { signal, onProgress }, diagnostics);
    return { written, diagnostics, notes };
  });
}
