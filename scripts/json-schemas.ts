// The JSON Schemas of a recipe and of a folder's `drydock.json`, made from the table of settings.

import * as z from 'zod/mini';
import { tuningSchema } from '../core/effects/tuning.ts';
import { mapValues } from '../core/map-values.ts';
import { EXPORT_FORMATS } from '../core/recipe/export-settings.ts';
import { folderSchema } from '../core/recipe/folder-form.ts';
import { COLOUR, LIVERIES, NAME, type Kind } from '../core/recipe/kinds.ts';
import { MEMORY_PATTERN, MOST_BARE_MEGABYTES } from '../core/recipe/memory-size.ts';
import { REGION_FLAGS } from '../core/recipe/region-flags.ts';
import { SELECTOR_FORMS, TEAMS } from '../core/recipe/region.ts';
import { savedSchema } from '../core/recipe/saved-form.ts';
import type { Setting } from '../core/recipe/setting.ts';
import { RECIPE_SETTINGS } from '../core/recipe/settings.ts';
import { LIVERY_SETTINGS } from '../core/recipe/view-settings.ts';

type Schema = Record<string, unknown>;

const DECIMAL = String.raw`(\d+\.?\d*|\.\d+)`;
const LEVEL = String.raw`(${DECIMAL}%|[1-9]\d*)`;
const TEXT = { type: 'string', minLength: 1 };

const anyCase = (word: string): string => word.replace(/[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]`);
const between = (minimum: number, maximum: number, type = 'number'): Schema => ({ type, minimum, maximum });
const text = (pattern: string): Schema => ({ type: 'string', pattern });
const listOf = (items: Schema, more: Schema = {}): Schema => ({ type: 'array', items, ...more });
const tupleOf = (...items: Schema[]): Schema => ({
  type: 'array',
  items,
  minItems: items.length,
  maxItems: items.length,
});
/** Drydock only warns of a name that it does not know, but that is what an editor should point out. */
const objectOf = (properties: Schema, required: string[] = []): Schema => ({
  type: 'object',
  properties,
  required,
  additionalProperties: false,
});

/** Kinds of one type differ in the words that they take beside their values. */
function orWords(kind: Kind, ...others: Schema[]): Schema {
  return { anyOf: [...others, { enum: ['none', 'auto', 'inf'].filter((word) => kind.accepts(word)) }] };
}

const aboveZero = (kind: Kind): Schema => (kind.accepts(0) ? { minimum: 0 } : { exclusiveMinimum: 0 });

const SELECTOR = {
  ...text(String.raw`^\s*((${['material', 'object', 'island'].map(anyCase).join('|')}):.|[\d.][\d.,\s]*(~[\d.\s]+)?$)`),
  description: SELECTOR_FORMS,
};

function schemaOf(kind: Kind): Schema {
  switch (kind.type) {
    case 'number': {
      const { min, max, whole } = kind;
      return kind.accepts(min + 1) || max <= min + 1
        ? between(min, max, whole ? 'integer' : 'number')
        : { enum: [min, max] };
    }
    case 'choice':
      return { enum: kind.options };
    case 'choices':
    case 'rules':
      return listOf({ enum: kind.options }, { minItems: kind.accepts([]) ? 0 : 1 });
    case 'switch':
      return { type: 'boolean' };
    case 'colour':
      return listOf(between(0, 65535), { minItems: 3, maxItems: 3 });
    case 'distance':
      return orWords(kind, { type: 'number', ...aboveZero(kind) }, text(`^${DECIMAL}%$`));
    case 'budget':
      return kind.accepts('1MB')
        ? orWords(kind, between(0, MOST_BARE_MEGABYTES), text(MEMORY_PATTERN.source))
        : orWords(kind, { type: 'integer', ...aboveZero(kind) });
    case 'levels': {
      const levels = [{ type: 'integer', minimum: 1 }, text(String.raw`^${LEVEL}(\s*,\s*${LEVEL})*$`)];
      return orWords(kind, ...levels, listOf({ anyOf: levels }));
    }
    case 'orbit':
      return orWords(kind, tupleOf(between(-360, 360), between(-90, 90)));
    case 'path':
    case 'name':
      return TEXT;
    case 'names':
      return listOf(TEXT);
    case 'list': {
      const livery = { name: schemaOf(NAME), ...(kind === LIVERIES && mapValues(LIVERY_SETTINGS, rowOf)) };
      const entry = kind === LIVERIES ? livery : { team: { enum: TEAMS }, from: SELECTOR };
      return listOf(objectOf(entry, Object.keys(entry)));
    }
  }
}

function rowOf({ label, kind, initial, help }: Setting): Schema {
  return {
    title: label,
    description: `${help[0].toUpperCase()}${help.slice(1)}.`,
    default: initial,
    ...schemaOf(kind),
  };
}

const ONE_REGION = [SELECTOR, { ...schemaOf(COLOUR), items: between(0, 255) }];

const SETTINGS = {
  ...mapValues<Setting, Schema>(RECIPE_SETTINGS, rowOf),
  ...mapValues(REGION_FLAGS, ({ help }) => ({
    description: help,
    anyOf: [...ONE_REGION, listOf({ anyOf: ONE_REGION })],
  })),
  removedLiveries: listOf({ type: 'string' }),
};

function fromZod(schema: z.ZodMiniType): Schema {
  const { $schema: _, ...made } = z.toJSONSchema(schema, { target: 'draft-7' });
  return made;
}

/** The sections are those that Drydock reads, but for the ones that are `worded` here. */
function fileSchemaOf(
  title: string,
  { shape }: z.ZodMiniObject,
  worded: Record<string, Schema>,
  required: string[] = [],
): Schema {
  const sections = Object.entries(shape).map(([name, each]) => [name, worded[name] ?? fromZod(each as z.ZodMiniType)]);
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title,
    ...objectOf(Object.fromEntries(sections), required),
  };
}

const exportOf = (format: string): [string, Schema] => [format, text(`\\.${anyCase(format)}$`)];

/** By the name of the file that each is shipped as. */
export const JSON_SCHEMAS = {
  'drydock.schema.json': fileSchemaOf("drydock.json: defaults and budgets for a folder's models", folderSchema, {
    settings: objectOf(SETTINGS),
  }),
  'recipe.schema.json': fileSchemaOf(
    "MODEL.drydock.json: a model's recipe",
    savedSchema,
    {
      settings: objectOf({ ...SETTINGS, tuning: listOf(fromZod(tuningSchema)) }),
      exports: objectOf(Object.fromEntries(EXPORT_FORMATS.map(exportOf))),
    },
    ['version'],
  ),
};
