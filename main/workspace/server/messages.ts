import * as z from 'zod/mini';
import { SLOTS } from '../../../core/model/material.ts';
import type { Command, Destination } from '../../../core/protocol.ts';
import { partialSchema } from '../../../core/recipe/schemas.ts';
import { SETTINGS } from '../../../core/recipe/settings.ts';

const target = z.object({ slot: z.literal(SLOTS), material: z.optional(z.string()), occurrence: z.optional(z.int()) });

/** What a page sends is checked like any other input. */
export const destinationSchema: z.ZodMiniType<Destination> = z.union([
  z.literal(['open', 'folder', 'maps', 'skybox', 'effect', 'object']),
  target,
  z.object({ relink: z.string() }),
  z.object({ texture: z.string() }),
]);

export const commandSchema: z.ZodMiniType<Command> = z.union([
  z.object({ type: z.literal('set'), settings: partialSchema(SETTINGS) }),
  z.object({ type: z.literal('open'), path: z.string() }),
  z.object({ type: z.literal('pick'), destination: destinationSchema }),
  z.object({ type: z.literal('reset-map'), target }),
  z.object({ type: z.literal('reset-texture'), name: z.string() }),
  z.object({ type: z.literal(['remove-effect', 'export-effect', 'remove-object', 'open-slot-machine']) }),
  z.object({
    type: z.literal(['open-sample', 'reload', 'save', 'bake', 'discard-bake', 'export', 'export-folder', 'cancel']),
  }),
]);
