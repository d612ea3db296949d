import { mapValues } from '../map-values.ts';
import type { Tuning } from '../effects/tuning.ts';
import type { Links } from '../formats/companions.ts';
import { covers, type MapChoice } from '../maps/map-choice.ts';
import { isShape } from '../model/shapes.ts';
import { BAKE_FILES, NO_FILE } from './bake-settings.ts';
import type { ExportFormat } from './export-settings.ts';
import { defaultsOf } from './setting.ts';
import { RECIPE_SETTINGS, type RecipeSettings, type Settings, type ViewSettings } from './settings.ts';
import { BUILT_IN_SKYBOXES } from './view-settings.ts';

/** All that the user has decided about a model. It is plain data that is never changed in place. Paths are absolute. */
export interface Recipe {
  settings: RecipeSettings;
  /** Those for every material come before those for one, and the last wins. */
  maps: MapChoice[];
  links: Links;
  /** The first is the model itself. */
  objects: RecipeObject[];
  exports: Partial<Record<ExportFormat, string>>;
}

export interface RecipeObject {
  model?: string;
  position?: Tuning['position'];
  effect?: string;
  /**
   * What was set for each effect that has been tried on it: by file, and then by the effect's name in that file. The
   * model's own materials, and a file's first effect until it is picked by name, go under ''.
   */
  effects?: Record<string, { name?: string; tunings?: Record<string, Omit<Tuning, 'position' | 'effect'>> }>;
}

export const DEFAULT_RECIPE: Recipe = {
  settings: defaultsOf(RECIPE_SETTINGS),
  maps: [],
  links: {},
  objects: [{}],
  exports: {},
};

/** What a picture is drawn from. */
export function settingsOf({ settings, objects }: Recipe, view: ViewSettings): Settings {
  return { ...view, ...settings, tuning: objects.map(tuningOf) };
}

/** The object's place, and what is set for the effect that it has now. */
export function tuningOf({ position, effect = '', effects }: RecipeObject): Tuning {
  const { name, tunings } = effects?.[effect] ?? {};
  return { position, effect: name, ...tunings?.[name ?? ''] };
}

/** The one that the effect panel and the keys act on. */
export function pickedObjectOf({ object, tuning }: Settings): number {
  return object < tuning.length ? object : 0;
}

export function withSettings(recipe: Recipe, settings: Partial<RecipeSettings>): Recipe {
  return { ...recipe, settings: { ...recipe.settings, ...settings } };
}

/** Each choice drops those that it overrules. */
export function withMaps(recipe: Recipe, choices: MapChoice[]): Recipe {
  const add = (maps: MapChoice[], added: MapChoice): MapChoice[] => [
    ...maps.filter((choice) => !covers(added, choice)),
    added,
  ];
  return { ...recipe, maps: choices.reduce(add, recipe.maps) };
}

export function withObject(recipe: Recipe, at: number, change: RecipeObject): Recipe {
  return { ...recipe, objects: recipe.objects.toSpliced(at, 1, { ...recipe.objects.at(at), ...change }) };
}

/** The first name that is given takes over what was set without one. */
export function withTuning(recipe: Recipe, at: number, change: Tuning): Recipe {
  const object = recipe.objects[at];
  const file = object.effect ?? '';
  const { position, effect: name, ...set } = { position: object.position, effect: tuningOf(object).effect, ...change };
  const { '': unnamed, ...named } = object.effects?.[file]?.tunings ?? {};
  const tunings = { ...named, [name ?? '']: { ...(named[name ?? ''] ?? unnamed), ...set } };
  return withObject(recipe, at, { position, effects: { ...object.effects, [file]: { name, tunings } } });
}

/** The settings with the paths of the high model and the cage changed. */
export function withBakeFiles<Some extends Partial<RecipeSettings>>(
  settings: Some,
  change: (path: string) => string,
): Some {
  const changed = { ...settings };
  for (const name of BAKE_FILES) {
    const path = settings[name] ?? NO_FILE;
    if (path !== NO_FILE && !isShape(path)) changed[name] = change(path);
  }
  return changed;
}

/** The settings with the path of each file that they name changed. */
export function withFiles<Some extends Partial<RecipeSettings>>(
  settings: Some,
  change: (path: string) => string,
): Some {
  const [changed, { skybox }] = [withBakeFiles(settings, change), settings];
  return skybox === undefined || BUILT_IN_SKYBOXES.includes(skybox) ? changed : { ...changed, skybox: change(skybox) };
}

/** The recipe with the path of each file that it names changed. */
export function mapFiles(recipe: Recipe, change: (path: string) => string): Recipe {
  const changeEach = (paths: Record<string, string>): Record<string, string> => mapValues(paths, change);
  return {
    settings: withFiles(recipe.settings, change),
    maps: recipe.maps.map((choice) => ({ ...choice, file: change(choice.file) })),
    links: changeEach(recipe.links),
    exports: changeEach(recipe.exports),
    objects: recipe.objects.map(({ model, position, effect, effects = {} }) => ({
      model: model && (isShape(model) ? model : change(model)),
      position,
      effect: effect && change(effect),
      effects: Object.fromEntries(
        Object.entries(effects).map(([file, { name, tunings = {} }]) => [
          file && change(file),
          {
            name,
            tunings: mapValues(tunings, (set) => ({ ...set, textures: set.textures && changeEach(set.textures) })),
          },
        ]),
      ),
    })),
  };
}

export function filesOf(recipe: Recipe): string[] {
  const files = new Set<string>();
  mapFiles(recipe, (path) => (files.add(path), path));
  return [...files];
}
