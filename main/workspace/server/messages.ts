import * as z from 'zod/mini';
import { EXPORTS, PLAIN_COMMANDS, type Command, type Destination } from '../../../core/commands.ts';
import { BAKE_FILES } from '../../../core/recipe/bake-settings.ts';
import { partialSchema, targetSchema } from '../../../core/recipe/schemas.ts';
import { VIEWING_SETTINGS } from '../../../core/recipe/settings.ts';

// What a page sends is checked like any other input.

/** Where files may be dropped. */
export const destinationSchema: z.ZodMiniType<Destination> = z.union([
  z.literal(['open', 'folder', 'maps', 'skybox', 'effect', 'object', ...BAKE_FILES]),
  targetSchema,
  z.object({ relink: z.string() }),
  z.object({ texture: z.string() }),
]);

const destination = z.union([destinationSchema, z.literal(EXPORTS), z.object({ original: z.string() })]);
const change = z.object({ key: z.string(), value: z.optional(z.unknown()), after: z.optional(z.string()) });

export const pickerSchema = z.object({ destination, path: z.optional(z.string()) });

export const commandSchema: z.ZodMiniType<Command> = z.union([
  z.object({ type: z.literal('view'), settings: partialSchema(VIEWING_SETTINGS) }),
  z.object({ type: z.literal('edit'), model: z.string(), patch: z.array(change), gesture: z.optional(z.string()) }),
  z.object({ type: z.literal('open'), path: z.string() }),
  z.object({ type: z.literal('pick'), destination }),
  z.object({ type: z.literal('picked'), destination, paths: z.array(z.string()) }),
  z.object({ type: z.literal('guessed'), byEffect: z.record(z.string(), z.record(z.string(), z.array(z.number()))) }),
  z.object({ type: z.literal(PLAIN_COMMANDS) }),
]);
