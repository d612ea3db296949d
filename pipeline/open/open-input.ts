import { unmetSettings } from '../../core/checks/unmet-settings.ts';
import type { Diagnostic } from '../../core/diagnostic.ts';
import type { FileSource } from '../../core/files/file-source.ts';
import { overrule, type Overrides } from '../../core/recipe/overrule.ts';
import type { Recipe } from '../../core/recipe/recipe.ts';
import type { FolderFiles } from './folder-files.ts';
import { inputOf, type Input, type SearchArea } from './input.ts';
import { openModel, requestOf, type ModelRequest, type OpenedModel } from './open-model.ts';
import { readRecipe } from './recipe-file.ts';

/** What every command that opens a model is told. */
export type ModelFlags = Overrides & SearchArea;

/** The saved recipe under the flags. */
export async function recipeFor(
  input: Input,
  flags: Overrides,
  files: FileSource,
  folders?: FolderFiles,
): Promise<{ recipe: Recipe; warnings: Diagnostic[] }> {
  const { recipe, warnings, own } = await readRecipe(input, files, { folders });
  return { recipe: overrule(recipe, flags, own), warnings };
}

export async function openInput(
  path: string,
  { skipsTangents, ...flags }: ModelFlags & Pick<ModelRequest, 'skipsTangents'>,
  files: FileSource,
): Promise<OpenedModel & { recipe: Recipe }> {
  const input = inputOf(path, flags);
  const { recipe, warnings } = await recipeFor(input, flags, files);
  const opened = await openModel({ ...requestOf({ input, recipe }), skipsTangents }, files);
  const unmet = unmetSettings({ variant: recipe.settings.variant }, opened, path);
  return { ...opened, recipe, diagnostics: [...warnings, ...unmet, ...opened.diagnostics] };
}
