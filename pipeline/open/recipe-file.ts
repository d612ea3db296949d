import { InputError } from '../../core/diagnostic.ts';
import type { FileSource } from '../../core/files/file-source.ts';
import { basename, isInside, join, relative } from '../../core/files/paths.ts';
import { LIMITS } from '../../core/limits.ts';
import { searchBases } from '../../core/maps/file-search.ts';
import { EXPORT_FORMATS } from '../../core/recipe/export-settings.ts';
import { layerOfOwn, layOver, withoutPaint } from '../../core/recipe/layers.ts';
import { DEFAULT_RECIPE, mapFiles } from '../../core/recipe/recipe.ts';
import type { SavedRecipe } from '../../core/recipe/saved-form.ts';
import type { RecipeSettings } from '../../core/recipe/settings.ts';
import { isSameFile, statOf } from '../files/disk-files.ts';
import { dataPath, SAMPLES_FOLDER } from '../files/places.ts';
import { FolderFiles } from './folder-files.ts';
import type { Input } from './input.ts';
import { ownLiveriesOf } from './own-liveries.ts';

/** Archives and old tools change the case of names. */
const ENDINGS = ['.drydock.json', '.drydock.JSON', '.DRYDOCK.JSON'];

/** What the recipe is named after. A sample's is among the user's data, so that the sample stays whole. */
function placeOf({ origin, path }: Input): string {
  return origin === 'sample' ? dataPath(join('samples', relative(SAMPLES_FOLDER, path))) : path;
}

/** The file that is there, or else the one to write. */
export function recipePath(input: Input, files: FileSource): string {
  const model = placeOf(input);
  return model + (ENDINGS.find((ending) => files.exists(model + ending)) ?? ENDINGS[0]);
}

interface Earlier {
  /** What the last call gave, for a model that is damaged meanwhile. */
  last?: SavedRecipe;
  /** Those of a batch. */
  folders?: FolderFiles;
}

/** What is saved for the model, over its own liveries, over the defaults of its folders. */
export async function readRecipe(input: Input, files: FileSource, earlier: Earlier = {}): Promise<SavedRecipe> {
  const { last, folders = new FolderFiles(files) } = earlier;
  const own = await ownLiveriesOf(input.path, files, last?.own);
  const { settings, warnings } = await folders.defaultsFor(input);
  const base = own ? layOver(settings, layerOfOwn(own)) : settings;
  const saved = await readOver(base, input, files);
  const paint = own && { own, stated: withoutPaint(saved.stated) };
  return { ...saved, base, warnings: [...warnings, ...saved.warnings], ...paint };
}

async function readOver(base: RecipeSettings, input: Input, files: FileSource): Promise<SavedRecipe> {
  const { origin, path, root = '' } = input;
  const file = origin === 'shape' ? undefined : recipePath(input, files);
  if (file === undefined || !files.exists(file)) {
    if (origin === 'sample') return readShippedRecipe(input, files);
    return { recipe: { ...DEFAULT_RECIPE, settings: base }, warnings: [] };
  }
  const { parseRecipe } = await import('../../core/recipe/saved-form.ts');
  const { isTrusted } = await import('../files/trusted-hosts.ts');
  const { formerUnitOf } = await import('./model-unit.ts');
  const places = { file, samples: SAMPLES_FOLDER, isTrusted, formerUnit: formerUnitOf(path, files), base };
  const saved = parseRecipe(files.read(file, LIMITS.textBytes), places);
  const withinDrop = (named: string): string =>
    isInside(root, named) || isInside(SAMPLES_FOLDER, named) ? named : join(root, basename(named));
  const found = mapFiles(saved.recipe, orSample);
  // A recipe that is copied, alone or with its folder, must not send its model over the original's exports.
  const exports = { ...found.exports };
  for (const format of EXPORT_FORMATS) {
    const owner = saved.exportsOf?.[format];
    if (owner !== undefined && files.exists(owner) && !isSameFile(owner, placeOf(input))) delete exports[format];
  }
  const recipe = origin === 'copy' ? { ...mapFiles(found, withinDrop), exports: {} } : { ...found, exports };
  const stray = Object.values(recipe.links).find((link) => !isNear(path, link, files));
  if (stray !== undefined && origin !== 'sample')
    throw new InputError(`"links" names ${stray}, which is outside the folders around the model`, { file });
  return { ...saved, recipe };
}

export function readShippedRecipe(sample: Input, files: FileSource): Promise<SavedRecipe> {
  return readOver(DEFAULT_RECIPE.settings, { ...sample, origin: 'disk' }, files);
}

/** A file of 0.2.1 names a sample by a path into an installation, which may have moved since. */
function orSample(path: string): string {
  const [, name] = /\/(?:assets|samples)\/((?:effects|models)\/.+)$/.exec(path) ?? [];
  const sample = name && join(SAMPLES_FOLDER, name);
  return sample && !statOf(path) && statOf(sample) ? sample : path;
}

/** Any bytes pass for a glTF buffer, so a saved link may reach no further than the model itself could. */
export function isNear(model: string, file: string, files: FileSource): boolean {
  return searchBases(model, files.home).some((base) =>
    files.exists(file) ? isInside(files.realPath(base), files.realPath(file)) : isInside(base, file),
  );
}
