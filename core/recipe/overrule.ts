import { InputError } from '../diagnostic.ts';
import type { Tuning } from '../effects/tuning.ts';
import type { MapChoice } from '../maps/map-choice.ts';
import type { Liveries } from '../model/livery.ts';
import { noSuchName } from '../suggest.ts';
import { tuningOf, withMaps, withObject, withSettings, withTuning, type Recipe } from './recipe.ts';
import { withTeamRegions, type TeamRegions } from './region-flags.ts';
import { pickSettings } from './setting.ts';
import { RECIPE_SETTINGS, type Settings } from './settings.ts';

/** What a command line says about a model. It holds only what was given. */
export interface Overrides {
  settings?: Partial<Settings>;
  maps?: MapChoice[];
  regions?: TeamRegions;
  /** One of the recipe's, whose colours the settings overrule in turn. */
  livery?: string;
  effect?: string;
  tuning?: Tuning;
}

/** The one place where flags meet a recipe. `own` are the liveries that the model was exported with. */
export function overrule(saved: Recipe, overrides: Overrides, own?: Liveries): Recipe {
  const { settings, maps = [], regions = {}, livery, effect, tuning } = withVariantAsLivery(overrides, own);
  let recipe = withSettings(withMaps(saved, maps), pickSettings(RECIPE_SETTINGS, paintOf(saved, livery)));
  const ignore = [...saved.settings.ignore, ...(settings?.ignore ?? [])];
  recipe = withSettings(recipe, { ...pickSettings(RECIPE_SETTINGS, settings ?? {}), ignore });
  recipe = withSettings(recipe, { regions: withTeamRegions(recipe.settings.regions, regions) });
  if (effect !== undefined) recipe = withObject(recipe, 0, { effect });
  if (!tuning) return recipe;

  if (tuning.effect !== undefined) recipe = withTuning(recipe, 0, { effect: tuning.effect });
  const kept = tuningOf(recipe.objects[0]);
  return withTuning(recipe, 0, {
    technique: tuning.technique ?? kept.technique,
    choices: { ...kept.choices, ...tuning.choices },
    values: { ...kept.values, ...tuning.values },
    textures: { ...kept.textures, ...tuning.textures },
  });
}

/** Other viewers know a painted GLB's liveries as its variants. */
function withVariantAsLivery(overrides: Overrides, own?: Liveries): Overrides {
  const { variant, ...settings } = overrides.settings ?? {};
  return own?.liveries.some(({ name }) => name === variant)
    ? { ...overrides, settings, livery: overrides.livery ?? variant }
    : overrides;
}

function paintOf({ settings: { liveries } }: Recipe, name: string | undefined): object {
  const livery = liveries.find((each) => each.name === name);
  if (livery || name === undefined) return livery ?? {};
  const names = liveries.map((each) => each.name);
  throw new InputError(noSuchName('livery', name, 'model', names));
}
