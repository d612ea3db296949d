import * as z from 'zod/mini';
import { warning, type Diagnostic } from '../diagnostic.ts';
import { tuningSchema, type Tuning } from '../effects/tuning.ts';
import { dirname, isInside, relative, resolve } from '../files/paths.ts';
import type { Liveries } from '../model/livery.ts';
import { SLOTS } from '../model/material.ts';
import { NO_FILE } from './bake-settings.ts';
import { EXPORT_FORMATS, type ExportFormat } from './export-settings.ts';
import { inMetres } from './in-metres.ts';
import { apartFrom, layOver, type Layer } from './layers.ts';
import {
  DEFAULT_RECIPE,
  mapFiles,
  tuningOf,
  withFiles,
  withMaps,
  withObject,
  withSettings,
  withTuning,
  type Recipe,
  type RecipeObject,
} from './recipe.ts';
import { COMMON_PARTS } from './schemas.ts';
import {
  LAYER_NAMES,
  layerSchema,
  SAMPLE,
  SettingsFile,
  type FilePlaces,
  type UnknownMember,
} from './settings-file.ts';
import type { RecipeSettings } from './settings.ts';
import { BUILT_IN_SKYBOXES } from './view-settings.ts';

// `MODEL.drydock.json`. Its paths are relative to it, and a file that comes with Drydock goes by its name.

export interface SavedRecipe {
  recipe: Recipe;
  warnings: Diagnostic[];
  /** For each export, the model that it was of when this was saved. A copy of the file still names the original. */
  exportsOf?: Recipe['exports'];
  /** Those that the model was exported with, which are in the recipe unless it overrules them. */
  own?: Liveries;
  /** The settings under it, from Drydock, the model's folders and `own`. */
  base?: RecipeSettings;
  /** The settings that the file itself holds. */
  stated?: Layer;
  /** For an editor. */
  $schema?: string;
  /** What a later Drydock may have written, which saving must not drop. */
  unknown?: { sections: object; settings: object };
}

export interface Places extends FilePlaces, Pick<SavedRecipe, 'base'> {
  /** Only for a model whose lengths version 1 counted in the model's own unit: finds the metres in that unit. */
  formerUnit?: () => number;
}

/** Version 2 differs only in that its lengths are in metres, so it is written only where that is news. */
const VERSIONS = [1, 2];

const objectSchema = z.partial(
  z.object({
    model: z.string(),
    effect: z.string(),
    textures: z.record(z.string(), z.string()),
    otherEffects: z.array(z.extend(tuningSchema, { file: z.optional(z.string()) })),
  }),
);

const otherSettingsSchema = z.extend(layerSchema, { tuning: z.optional(z.array(tuningSchema)) });

export const savedSchema = z.object({
  $schema: z.optional(z.string()),
  version: z.literal(VERSIONS),
  ...z.partial(z.object(COMMON_PARTS)).shape,
  settings: z.optional(z.intersection(COMMON_PARTS.settings, otherSettingsSchema)),
  objects: z.optional(z.array(objectSchema)),
  exportsOf: z.optional(z.partialRecord(z.enum(EXPORT_FORMATS), z.string())),
});

export function parseRecipe(bytes: Uint8Array, places: Places): SavedRecipe {
  const { formerUnit, base = DEFAULT_RECIPE.settings } = places;
  const source = new SettingsFile(bytes, places);
  const data = source.read(savedSchema, describeFault);
  const exports = Object.fromEntries(Object.entries(data.exports ?? {}).filter(([, path]) => !source.isStrange(path)));
  const unit = data.version === 1 && data.settings && formerUnit ? formerUnit() : 1;
  const { tuning, ...written } = unit === 1 ? (data.settings ?? {}) : inMetres(data.settings ?? {}, unit);
  const stated = withFiles(written, source.resolve);
  // Before `ao` was a setting, baking on save was the only way to ask for a bake.
  if (stated.bakeOnSave) stated.ao ??= true;
  const recipe = withSettings(mapFiles(sceneOf({ ...data, exports }, tuning), source.resolve), layOver(base, stated));

  const sections = source.unknownMembers([], Object.keys(savedSchema.shape));
  const settings = source.unknownMembers(['settings'], [...LAYER_NAMES, 'tuning']);
  const valuesOf = (members: UnknownMember[]): object =>
    Object.fromEntries(members.map(({ name, value }) => [name, value]));
  const warnings = [...sections, ...settings].map((member) => member.warning);
  // Version 1 holds a scale whether or not anyone chose it.
  if (unit !== 1 && data.settings?.scale === 1) {
    const message = `the model now arrives in metres, so this "scale" counts as ${recipe.settings.scale}, which keeps its exports at their old size: set it to 1 in the window and save, to export metres`;
    warnings.push({ ...warning(message, source.placeOf(['settings', 'scale'])), rule: 'old-scale' });
  }
  return {
    recipe,
    exportsOf: eachExport(recipe, (output, format) => {
      const way = data.exportsOf?.[format];
      return way === undefined || source.isStrange(way) ? undefined : resolve(dirname(output), way);
    }),
    warnings,
    stated,
    $schema: data.$schema,
    unknown: { sections: valuesOf(sections), settings: valuesOf(settings) },
  };
}

function eachExport(
  { exports }: Recipe,
  pathFor: (output: string, format: ExportFormat) => string | undefined,
): SavedRecipe['exportsOf'] {
  const entries = EXPORT_FORMATS.flatMap((format) =>
    exports[format] ? [[format, pathFor(exports[format], format)]] : [],
  );
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** All but the settings. */
function sceneOf(saved: z.infer<typeof savedSchema>, tuning: Tuning[] = []): Recipe {
  const { maps = [], links = {}, exports = {}, objects = [] } = saved;
  let recipe = withMaps({ ...DEFAULT_RECIPE, links, exports }, maps);
  const listed: typeof objects = objects.length > 0 ? objects : [{}];
  for (const [listedAt, { model, effect, textures, otherEffects = [] }] of listed.entries()) {
    if (listedAt > 0 && model === undefined) continue;
    const at = listedAt && recipe.objects.length;
    for (const { file, ...set } of [...otherEffects, { ...tuning.at(listedAt), textures, file: effect }]) {
      recipe = withObject(recipe, at, { model: at > 0 ? model : undefined, effect: file });
      recipe = withTuning(recipe, at, { effect: undefined, ...set });
    }
  }
  return recipe;
}

/** Of the settings, it writes only those that the user has decided. */
export function formatRecipe(
  recipe: Recipe,
  { file, samples, formerUnit, base = DEFAULT_RECIPE.settings }: Places,
  { stated, $schema, unknown }: Partial<SavedRecipe> = {},
): string {
  const wayTo = (path: string): string => {
    if (isInside(samples, path)) return SAMPLE + relative(samples, path);
    const way = relative(dirname(file), path);
    return [...BUILT_IN_SKYBOXES, NO_FILE].includes(way) || /^(sample|shape):/.test(way) ? `./${way}` : way;
  };
  const { settings: _, objects, ...others } = mapFiles(recipe, wayTo);
  const decided = withFiles(apartFrom(base, recipe.settings, stated), wayTo);
  // Alone, it would be read as asking for a bake.
  if (decided.bakeOnSave) decided.ao = recipe.settings.ao;
  const tuning = objects.map((object) => ({ ...tuningOf(object), textures: undefined }));
  const saved = {
    $schema,
    version: formerUnit ? 2 : 1,
    settings: { ...decided, tuning, ...unknown?.settings },
    ...others,
    exportsOf: eachExport(recipe, (output) => relative(dirname(output), file.replace(/\.drydock\.json$/i, ''))),
    objects: objects.map(savedObjectOf),
    ...unknown?.sections,
  };
  // A colour reads better on one line.
  return `${JSON.stringify(saved, null, 2).replace(/\[\n\s+([\d.]+),\n\s+([\d.]+),\n\s+([\d.]+)\n\s+\]/g, '[$1, $2, $3]')}\n`;
}

function savedObjectOf(object: RecipeObject): z.infer<typeof objectSchema> {
  const { model, effect = '', effects = {} } = object;
  const otherEffects = Object.entries(effects).flatMap(([file, { name = '', tunings = {} }]) => {
    const { [name]: picked = {}, ...others } = tunings;
    // Of one file's effects, the one that is picked comes last.
    const inOrder: [string, Tuning][] = [...Object.entries(others), [name, picked]];
    const listed = file === effect || JSON.stringify([name, picked]) === '["",{}]' ? inOrder.slice(0, -1) : inOrder;
    return listed.map(([each, set]) => ({ file: file || undefined, effect: each || undefined, ...set }));
  });
  const { textures } = tuningOf(object);
  return { model, effect: object.effect, textures, otherEffects: otherEffects.length > 0 ? otherEffects : undefined };
}

function describeFault([section, name]: (string | number)[]): string | undefined {
  if (section === '$schema') return '"$schema" must be a path or an address';
  if (section === 'maps') return `each of "maps" needs a "file" and a "slot", which is one of ${SLOTS.join(', ')}`;
  if (section === 'links') return '"links" must give a path for each name that the model asks for';
  if (section === 'exports') return '"exports" may give a "bin" and a "glb", each a path with that extension';
  if (section === 'exportsOf')
    return '"exportsOf" may give a "bin" and a "glb", each the path from that export to its model';
  if (section === 'objects') return 'each of "objects" may have a "model", an "effect" and "textures", which are paths';
  if (section !== 'settings') return `this Drydock reads settings files with "version": ${VERSIONS.join(' or ')}`;
  return name === 'tuning' ? '"tuning" must be a list with an entry for each object, as Drydock saves it' : undefined;
}
