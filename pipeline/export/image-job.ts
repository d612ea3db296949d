import { unmetSettings } from '../../core/checks/unmet-settings.ts';
import type { Diagnostic } from '../../core/diagnostic.ts';
import type { Recipe } from '../../core/recipe/recipe.ts';
import type { DiskFiles } from '../files/disk-files.ts';
import { writeOutputs, type Guard, type Output } from '../files/write-output.ts';
import type { Input } from '../open/input.ts';
import type { GltfSource, OpenedModel } from '../open/open-model.ts';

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

/** Adds the problems of the opened model to `diagnostics`, and its maps to the files that were read. */
export function noteOpened(
  { input, recipe }: ImageJob,
  opened: GltfSource | OpenedModel,
  files: DiskFiles,
  diagnostics: Diagnostic[],
): void {
  diagnostics.push(...unmetSettings({ variant: recipe.settings.variant }, opened, input.path), ...opened.diagnostics);
  // A map that is never read must not be written over either.
  for (const path of opened.search.found) if (path !== null) files.exists(path);
}

export async function writeImages(
  outputs: Output[],
  { reads = [], force }: ImageJob,
  files: DiskFiles,
): Promise<string[]> {
  await writeOutputs(outputs, { reads: [...reads, ...files.dependencies.keys()], force });
  return outputs.map(({ path }) => path);
}
