import * as z from 'zod/mini';
import { tuningSchema } from '../effects/tuning.ts';
import { SLOTS } from '../model/material.ts';
import { TEAMS } from './region.ts';
import { EXPORT_FORMATS } from './export-settings.ts';
import { COLOUR, isSelector, LIVERIES, NAME, numberKind, REGIONS, type Kind } from './kinds.ts';
import type { SettingsTable, ValuesOf } from './setting.ts';
import { RECIPE_SETTINGS } from './settings.ts';

const liverySchema = z.object({
  name: schemaOf(NAME),
  primary: schemaOf(COLOUR),
  secondary: schemaOf(COLOUR),
  dirt: schemaOf(numberKind(0, 1)),
  dirtColor: schemaOf(COLOUR),
});

const regionSchema = z.object({ team: z.enum(TEAMS), from: z.custom(isSelector) });

function schemaOf(kind: Kind): z.ZodMiniType {
  if (kind === REGIONS) return z.array(regionSchema);
  return kind === LIVERIES ? z.array(liverySchema) : z.custom(kind.accepts);
}

/** Accepts any part of a table's values, and drops names that it does not know. */
export function partialSchema<Table extends SettingsTable>(table: Table): z.ZodMiniType<Partial<ValuesOf<Table>>> {
  const members = Object.entries(table).map(([name, { kind }]) => [name, z.optional(schemaOf(kind))]);
  return z.object(Object.fromEntries(members)) as z.ZodMiniType<Partial<ValuesOf<Table>>>;
}

export const targetSchema = z.object({
  slot: z.literal(SLOTS),
  material: z.optional(z.string()),
  occurrence: z.optional(z.int()),
});

/** An export may be written with no question asked, so it can have no other extension than its format's. */
const exportsSchema = z
  .partialRecord(z.enum(EXPORT_FORMATS), z.string())
  .check(
    z.refine((paths) => Object.entries(paths).every(([format, path]) => path.toLowerCase().endsWith(`.${format}`))),
  );

/** What the saved form and a recipe in memory have in common. */
export const COMMON_PARTS = {
  settings: partialSchema(RECIPE_SETTINGS),
  maps: z.array(z.extend(targetSchema, { file: z.string() })),
  links: z.record(z.string(), z.string()),
  exports: exportsSchema,
};

const effectsSchema = z.record(
  z.string(),
  z.partial(z.object({ name: z.string(), tunings: z.record(z.string(), tuningSchema) })),
);

export const recipeSchema = z.object({
  ...COMMON_PARTS,
  objects: z.array(
    z.partial(
      z.object({
        model: z.string(),
        position: tuningSchema.shape.position,
        effect: z.string(),
        effects: effectsSchema,
      }),
    ),
  ),
});
