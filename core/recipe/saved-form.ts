import {
  findNodeAtLocation,
  getNodeValue,
  parseTree,
  printParseErrorCode,
  visit,
  type Node,
  type ParseError,
} from 'jsonc-parser';
import * as z from 'zod/mini';
import { InputError, warning, type Diagnostic } from '../diagnostic.ts';
import { tuningSchema, type Tuning } from '../effects/tuning.ts';
import { dirname, hostOf, isInside, join, relative, resolve } from '../files/paths.ts';
import { LIMITS, overLimit } from '../limits.ts';
import type { Liveries } from '../model/livery.ts';
import { SLOTS } from '../model/material.ts';
import { SELECTOR_FORMS } from './region.ts';
import { didYouMean } from '../suggest.ts';
import { LineCounter } from '../text/line-counter.ts';
import { decodeText } from '../text/scanner.ts';
import { NO_FILE } from './bake-settings.ts';
import { EXPORT_FORMATS, type ExportFormat } from './export-settings.ts';
import { inMetres } from './in-metres.ts';
import { apartFromOwn, overOwn } from './own-liveries.ts';
import {
  DEFAULT_RECIPE,
  mapFiles,
  tuningOf,
  withMaps,
  withObject,
  withSettings,
  withTuning,
  type Recipe,
  type RecipeObject,
} from './recipe.ts';
import { REGION_FLAG_NAMES, selectorsIn, teamRegionsOf, withTeamRegions } from './region-flags.ts';
import { COMMON_PARTS } from './schemas.ts';
import { pickSettings, type SettingsTable } from './setting.ts';
import { RECIPE_SETTINGS } from './settings.ts';
import { BUILT_IN_SKYBOXES } from './view-settings.ts';

// `MODEL.drydock.json`. Its paths are relative to it, and a file that comes with Drydock goes by its name.

export interface SavedRecipe {
  recipe: Recipe;
  warnings: Diagnostic[];
  /** For each export, the model that it was of when this was saved. A copy of the file still names the original. */
  exportsOf?: Recipe['exports'];
  /** Those that the model was exported with, which are in the recipe unless it overrules them. */
  own?: Liveries;
  /** What a later Drydock may have written, which saving must not drop. */
  unknown?: { sections: object; settings: object };
}

export interface Places {
  file: string;
  /** The folder of the files that come with Drydock. */
  samples: string;
  /** Whether another machine may be asked for a file. To ask one is to show it the user's password hash. */
  isTrusted?: (host: string) => boolean;
  /** Only for a model whose lengths version 1 counted in the model's own unit: finds the metres in that unit. */
  formerUnit?: () => number;
  own?: SavedRecipe['own'];
}

/** Version 2 differs only in that its lengths are in metres, so it is written only where that is news. */
const VERSIONS = [1, 2];
const MOST_NAMES_CHECKED = 200;
const SAMPLE = 'sample:';

const objectSchema = z.partial(
  z.object({
    model: z.string(),
    effect: z.string(),
    textures: z.record(z.string(), z.string()),
    otherEffects: z.array(z.extend(tuningSchema, { file: z.optional(z.string()) })),
  }),
);

const whatSchema = z.optional(z.custom(selectorsIn));

const otherSettingsSchema = z.object({
  tuning: z.optional(z.array(tuningSchema)),
  removedLiveries: z.optional(z.array(z.string())),
  // A recipe that is written by hand may use the words of the flags. They are saved as `regions`.
  primaryFrom: whatSchema,
  secondaryFrom: whatSchema,
  unpainted: whatSchema,
});

const schema = z.object({
  version: z.literal(VERSIONS),
  ...z.partial(z.object(COMMON_PARTS)).shape,
  settings: z.optional(z.intersection(COMMON_PARTS.settings, otherSettingsSchema)),
  objects: z.optional(z.array(objectSchema)),
  exportsOf: z.optional(z.partialRecord(z.enum(EXPORT_FORMATS), z.string())),
});

const SECTIONS = Object.keys(schema.shape);
const SETTING_NAMES = [...Object.keys(RECIPE_SETTINGS), ...Object.keys(otherSettingsSchema.shape)];

export function parseRecipe(bytes: Uint8Array, { file, samples, isTrusted, formerUnit, own }: Places): SavedRecipe {
  const text = decodeText(bytes);
  const lines = new LineCounter(text, file);
  const fault = (message: string, offset = 0): InputError => new InputError(message, lines.place(offset));
  // The parser recurses, and would run out of stack.
  let depth = 0;
  const enter = (offset: number): void => {
    if (++depth > LIMITS.nesting.most) throw fault(overLimit(LIMITS.nesting), offset);
  };
  const leave = (): number => depth--;
  visit(text, { onArrayBegin: enter, onObjectBegin: enter, onArrayEnd: leave, onObjectEnd: leave });

  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true });
  if (!tree || errors.length > 0) {
    const reason = printParseErrorCode(errors[0].error)
      .replace(/\B[A-Z]/g, ' $&')
      .toLowerCase();
    throw fault(`this is not valid JSON: ${reason}`, errors[0].offset);
  }

  const { data, error } = schema.safeParse(getNodeValue(tree));
  if (!data) {
    const path = error.issues[0].path as (string | number)[];
    throw fault(
      describeFault(path),
      (findNodeAtLocation(tree, path) ?? findNodeAtLocation(tree, path.slice(0, -1)))?.offset,
    );
  }
  const isStrange = (path: string): boolean => {
    const host = hostOf(path);
    return host !== undefined && host !== hostOf(file) && !isTrusted?.(host);
  };
  const exports = Object.fromEntries(Object.entries(data.exports ?? {}).filter(([, path]) => !isStrange(path)));
  const unit = data.version === 1 && data.settings && formerUnit ? formerUnit() : 1;
  const current = unit === 1 ? data.settings : inMetres(data.settings ?? {}, unit);
  const recipe = mapFiles(recipeOf({ ...data, settings: current, exports }, own), (path) => {
    if (isStrange(path))
      throw fault(`"${path}" is a network path that you have not picked on this machine, so it is not opened`);
    return path.startsWith(SAMPLE) ? join(samples, path.slice(SAMPLE.length)) : resolve(dirname(file), path);
  });
  const [sections, settings] = [
    unknownMembers(tree, SECTIONS),
    unknownMembers(findNodeAtLocation(tree, ['settings']), SETTING_NAMES),
  ];
  const valuesOf = (members: Unknown[]): object => Object.fromEntries(members.map(({ name, value }) => [name, value]));
  const remarks: Remark[] = [...sections, ...settings];
  // Version 1 holds a scale whether or not anyone chose it.
  if (unit !== 1 && data.settings?.scale === 1) {
    const message = `the model now arrives in metres, so this "scale" counts as ${recipe.settings.scale}, which keeps its exports at their old size: set it to 1 in the window and save, to export metres`;
    remarks.push({ message, offset: findNodeAtLocation(tree, ['settings', 'scale'])?.offset ?? 0 });
  }
  return {
    recipe,
    exportsOf: eachExport(recipe, (output, format) => {
      const way = data.exportsOf?.[format];
      return way === undefined || isStrange(way) ? undefined : resolve(dirname(output), way);
    }),
    warnings: remarks.map(({ message, offset }) => warning(message, lines.place(offset))),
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

function recipeOf(saved: z.infer<typeof schema>, own?: Liveries): Recipe {
  const { settings: { tuning = [], ...written } = {}, maps = [], links = {}, exports = {}, objects = [] } = saved;
  const settings = { ...pickSettings(RECIPE_SETTINGS, written), ...(own && overOwn(own, written)) };
  const regions = withTeamRegions(settings.regions ?? [], teamRegionsOf(written));
  // Before `ao` was a setting, baking on save was the only way to ask for a bake.
  const ao = settings.ao ?? settings.bakeOnSave ?? false;
  let recipe = withSettings(withMaps({ ...DEFAULT_RECIPE, links, exports }, maps), { ...settings, regions, ao });
  for (const [listedAt, { model, effect, textures, otherEffects = [] }] of [
    objects[0] ?? {},
    ...objects.slice(1),
  ].entries()) {
    if (listedAt > 0 && model === undefined) continue;
    const at = listedAt && recipe.objects.length;
    for (const { file, ...set } of [...otherEffects, { ...tuning.at(listedAt), textures, file: effect }]) {
      recipe = withObject(recipe, at, { model: at > 0 ? model : undefined, effect: file });
      recipe = withTuning(recipe, at, { effect: undefined, ...set });
    }
  }
  return recipe;
}

interface Remark {
  message: string;
  offset: number;
}

interface Unknown extends Remark {
  name: string;
  value: unknown;
}

function unknownMembers(object: Node | undefined, known: string[]): Unknown[] {
  return (object?.children ?? []).slice(0, MOST_NAMES_CHECKED).flatMap(({ children = [], offset }) => {
    const name = String(children[0].value);
    if (known.includes(name)) return [];
    const shown = name.slice(0, 40);
    const message = `"${shown}" means nothing here, and is ignored${didYouMean(shown, known)}`;
    return { name, value: getNodeValue(children[1]) as unknown, message, offset };
  });
}

export function formatRecipe(
  recipe: Recipe,
  { file, samples, formerUnit, own }: Places,
  unknown?: SavedRecipe['unknown'],
): string {
  const { settings, objects, ...others } = mapFiles(recipe, (path) => {
    if (isInside(samples, path)) return SAMPLE + relative(samples, path);
    const way = relative(dirname(file), path);
    return [...BUILT_IN_SKYBOXES, NO_FILE].includes(way) || /^(sample|shape):/.test(way) ? `./${way}` : way;
  });
  const tuning = objects.map((object) => ({ ...tuningOf(object), textures: undefined }));
  const saved = {
    version: formerUnit ? 2 : 1,
    settings: { ...settings, ...(own && apartFromOwn(own, settings)), tuning, ...unknown?.settings },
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

function describeFault([section, name]: (string | number)[]): string {
  if (section === 'maps') return `each of "maps" needs a "file" and a "slot", which is one of ${SLOTS.join(', ')}`;
  if (section === 'links') return '"links" must give a path for each name that the model asks for';
  if (section === 'exports') return '"exports" may give a "bin" and a "glb", each a path with that extension';
  if (section === 'exportsOf')
    return '"exportsOf" may give a "bin" and a "glb", each the path from that export to its model';
  if (section === 'objects') return 'each of "objects" may have a "model", an "effect" and "textures", which are paths';
  if (section !== 'settings') return `this Drydock reads settings files with "version": ${VERSIONS.join(' or ')}`;
  if (name === 'tuning') return '"tuning" must be a list with an entry for each object, as Drydock saves it';
  if (name === 'removedLiveries') return '"removedLiveries" must be a list of names';
  if (REGION_FLAG_NAMES.some((flag) => flag === name)) return `"${name}" must be ${SELECTOR_FORMS}, or a list of them`;
  const table: SettingsTable = RECIPE_SETTINGS;
  return name === undefined ? '"settings" must be an object' : `"${name}" must be ${table[name].kind.expects}`;
}
