import { atRest } from '../../core/animation/pose-mesh.ts';
import { fitCage } from '../../core/bake/fit-cage.ts';
import { matchByName } from '../../core/bake/high-names.ts';
import { placeLike } from '../../core/bake/place-high.ts';
import { NO_NAMES, withoutLeftOut } from '../../core/bake/roles.ts';
import type { HighModel } from '../../core/bake/subject.ts';
import { InputError } from '../../core/diagnostic.ts';
import type { FileSource } from '../../core/files/file-source.ts';
import { basename } from '../../core/files/paths.ts';
import { withoutCopies } from '../../core/geometry/copies.ts';
import { onInputError } from '../../core/installation-error.ts';
import type { Material } from '../../core/model/material.ts';
import { NO_TRIANGLES, type Model } from '../../core/model/model.ts';
import { NO_FILE, type BakeSettings } from '../../core/recipe/bake-settings.ts';
import { DEFAULT_RECIPE } from '../../core/recipe/recipe.ts';
import { inputOf } from '../open/input.ts';
import { openSurface, requestOf } from '../open/open-model.ts';
import { readRecipe } from '../open/recipe-file.ts';

/** Any other diffuse map might have holes too, but reading them all would cost a sculpt's bake more than its rays. */
const isCutOut = ({ maps, pbr, alphaMode }: Material): boolean =>
  alphaMode === 'mask' && (maps.opacity ?? (pbr && maps.diffuse)) !== undefined;

export interface OpenedHigh {
  model: Model;
  /** For the low model as it is baked. */
  onto: (low: Model) => HighModel;
  /** A map or a material library that the bake would use was not found. */
  lacksFile: boolean;
  warnings: string[];
}

/** Reads the high model and the cage, and takes them into the space of the low one. */
export async function openHigh(
  source: Model,
  settings: BakeSettings,
  files: FileSource,
  raw?: boolean,
): Promise<OpenedHigh> {
  if (settings.high === NO_FILE) throw new InputError('a cage is of use only with a high model: give one, or no cage');
  const low = atRest(withoutCopies(source));
  const warnings: string[] = [];
  let lacksFile = false;

  async function open(path: string, wantsColour: boolean, wantsHoles: boolean): Promise<Model> {
    const input = inputOf(path);
    const recipe = wantsColour ? (await readRecipe(input, files)).recipe : DEFAULT_RECIPE;
    const wantsMaps = (materials: Material[]): boolean => wantsColour || (wantsHoles && materials.some(isCutOut));
    const opened = await openSurface(requestOf({ input, recipe }), files, wantsMaps);
    if (opened.model.parts.length === 0) throw new InputError(NO_TRIANGLES);
    if (opened.search?.found.includes(null)) lacksFile = true;
    const { model, scale } = placeLike(low, atRest(withoutCopies(opened.model)));
    for (const { file, line, message } of opened.diagnostics)
      warnings.push(`${basename(file)}${line ? `:${line}` : ''}: ${message}`);
    if (scale !== 1)
      warnings.push(
        `${basename(path)} is in another unit, and is scaled by ${+scale.toPrecision(4)} to fit this model`,
      );
    return model;
  }

  // The cage is small, so its faults are told first.
  const cage =
    settings.cage === NO_FILE
      ? undefined
      : await open(settings.cage, false, false)
          .then((model) => fitCage(low, model))
          .catch(blaming(settings.cage));
  const whole = await open(settings.high, settings.kinds.includes('diffuse'), true).catch(blaming(settings.high));
  const model = withoutLeftOut(whole, NO_NAMES, raw);
  const { groups, warnings: unmatched } = matchByName(low, model);
  return {
    model,
    onto: ({ mesh }) => ({ model, cage: cage?.(mesh), groups }),
    lacksFile,
    warnings: [...warnings, ...unmatched],
  };
}

/** Or a fault with no place would be put down to the low model. */
function blaming(file: string): (error: unknown) => never {
  return onInputError((error) => {
    if (error.place.file !== undefined) throw error;
    throw new InputError(error.message, { ...error.place, file });
  });
}
