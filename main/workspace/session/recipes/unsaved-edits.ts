import { createHash } from 'node:crypto';
import { readFileSync, rmSync } from 'node:fs';
import * as z from 'zod/mini';
import { join } from '../../../../core/files/paths.ts';
import { orUndefined } from '../../../../core/or-undefined.ts';
import { diff } from '../../../../core/recipe/patch.ts';
import type { Recipe } from '../../../../core/recipe/recipe.ts';
import { formatRecipe, parseRecipe, type Places } from '../../../../core/recipe/saved-form.ts';
import { DiskFiles, statOf } from '../../../../pipeline/files/disk-files.ts';
import { dataPath, SAMPLES_FOLDER } from '../../../../pipeline/files/places.ts';
import { writeOutputsSync } from '../../../../pipeline/files/write-output.ts';
import { formerUnitOf } from '../../../../pipeline/open/model-unit.ts';

// A file for each model, in the user's data folder. It holds the recipe with and without the edits, both in the saved
// form, which every later release reads.

const schema = z.object({ model: z.string(), saved: z.string(), edited: z.string() });

const folder = (): string => dataPath('unsaved');
const placesOf = (file: string, model?: string): Places => ({
  file,
  samples: SAMPLES_FOLDER,
  isTrusted: () => true,
  formerUnit: model === undefined ? undefined : formerUnitOf(model, new DiskFiles()),
});

/** A sample keeps its edits when the installation moves. */
const nameOf = (model: string): string => model.replace(`${SAMPLES_FOLDER}/`, 'sample:');

export function editsPath(model: string): string {
  return join(folder(), `${createHash('sha256').update(nameOf(model)).digest('hex').slice(0, 24)}.json`);
}

/** Nothing, where there are no edits. It throws for a damaged file. Only with `owner` are old lengths put right. */
export function readEdits(file: string, owner?: string): { model: string; saved: Recipe; edited: Recipe } | undefined {
  if (!statOf(file)) return undefined;
  const { model, ...texts } = schema.parse(JSON.parse(readFileSync(file, 'utf8')));
  const [saved, edited] = [texts.saved, texts.edited].map(
    (text) => parseRecipe(Buffer.from(text), placesOf(file, owner)).recipe,
  );
  return { model: model.replace(/^sample:/, () => `${SAMPLES_FOLDER}/`), saved, edited };
}

export function keepEdits(model: string, before: Recipe, after: Recipe): void {
  const path = editsPath(model);
  if (diff(before, after).length === 0) return statOf(path) && rmSync(path, { force: true });
  const [saved, edited] = [before, after].map((recipe) => formatRecipe(recipe, placesOf(path, model)));
  writeOutputsSync([{ path, data: JSON.stringify({ model: nameOf(model), saved, edited }), isNamed: true }]);
}

/** Each model that has unsaved edits, with its edited recipe, for the files that it names. */
export function listEdited(): Map<string, Recipe> {
  const names = new DiskFiles().list(folder()).filter(({ name }) => name.endsWith('.json'));
  const kept = names.flatMap(({ name }) => orUndefined(() => readEdits(join(folder(), name))) ?? []);
  return new Map(kept.map(({ model, edited }) => [model, edited]));
}
