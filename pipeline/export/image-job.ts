import { unmetSettings } from '../../core/checks/unmet-settings.ts';
import type { Diagnostic } from '../../core/diagnostic.ts';
import { withSettings, type Recipe } from '../../core/recipe/recipe.ts';
import type { DiskFiles } from '../files/disk-files.ts';
import { writeOutputs, type Guard, type Output } from '../files/write-output.ts';
import type { Input } from '../open/input.ts';
import { openModel, requestOf, type OpenedModel } from '../open/open-model.ts';

/** One writing of a model's baked maps or masks as files, of the window or of a command. */
export interface ImageJob extends Pick<Guard, 'force' | 'reads'> {
  input: Input;
  recipe: Recipe;
  /** A PNG or a folder. */
  output: string;
  isFolder: boolean;
}

export interface WrittenImages {
  written: string[];
  diagnostics: Diagnostic[];
  /** What is worth knowing, in whole sentences. */
  notes: string[];
}

/** With `ao`, its materials and meshes are split for the bake as an export's are. It adds to `diagnostics`. */
export async function openForImages(
  { input, recipe }: ImageJob,
  ao: boolean,
  files: DiskFiles,
  diagnostics: Diagnostic[],
): Promise<OpenedModel> {
  const opened = await openModel(requestOf({ input, recipe: withSettings(recipe, { ao }) }), files);
  diagnostics.push(...unmetSettings({ variant: recipe.settings.variant }, opened, input.path), ...opened.diagnostics);
  // A map that is never read must not be written over either.
  for (const path of opened.search.found) if (path !== null) files.exists(path);
  return opened;
}

export async function writeImages(
  outputs: Output[],
  { reads = [], force }: ImageJob,
  files: DiskFiles,
): Promise<string[]> {
  await writeOutputs(outputs, { reads: [...reads, ...files.dependencies.keys()], force });
  return outputs.map(({ path }) => path);
}
