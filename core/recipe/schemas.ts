import * as z from 'zod/mini';
import { tuningSchema } from '../effects/tuning.ts';
import { COLOUR, LIVERIES, NAME, numberKind, TUNINGS, type Kind } from './kinds.ts';
import type { SettingsTable, ValuesOf } from './setting.ts';

const liverySchema = z.object({
  name: schemaOf(NAME),
  primary: schemaOf(COLOUR),
  secondary: schemaOf(COLOUR),
  dirt: schemaOf(numberKind(0, 1)),
  dirtColor: schemaOf(COLOUR),
});

function schemaOf(kind: Kind): z.ZodMiniType {
  if (kind === LIVERIES) return z.array(liverySchema);
  if (kind === TUNINGS) return z.array(tuningSchema);
  return z.custom(kind.accepts);
}

/** Accepts any part of a table's values, and drops names that it does not know. */
export function partialSchema<Table extends SettingsTable>(table: Table): z.ZodMiniType<Partial<ValuesOf<Table>>> {
  const members = Object.entries(table).map(([name, { kind }]) => [name, z.optional(schemaOf(kind))]);
  return z.object(Object.fromEntries(members)) as z.ZodMiniType<Partial<ValuesOf<Table>>>;
}
