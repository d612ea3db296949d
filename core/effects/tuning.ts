import * as z from 'zod/mini';

export const WAVES = ['sine', 'triangle', 'square', 'saw'] as const;

const numbers = z.array(z.number());

/** A parameter's value: fixed, swinging between two over a period in seconds, or going through timed values. */
const driver = z.union([
  numbers,
  z.object({ wave: z.literal(WAVES), period: z.number().check(z.gt(0)), from: numbers, to: numbers }),
  z.object({ keys: z.array(z.object({ time: z.number(), value: numbers })).check(z.minLength(1)) }),
]);

/** What the user has set for one object of the scene and its effect. Names that the effect lacks are ignored. */
export const tuningSchema = z.partial(
  z.object({
    position: z.tuple([z.number(), z.number(), z.number()]),
    /** Which of its file's effects. */
    effect: z.string(),
    technique: z.string(),
    passesOff: z.array(z.string()),
    choices: z.record(z.string(), z.string()),
    values: z.record(z.string(), driver),
    /** The files chosen for its texture parameters. */
    textures: z.record(z.string(), z.string()),
  }),
);

/** Nothing is guessed for an effect once the user has given it a value or a map. */
export function isTuned({ values = {} }: Pick<Tuning, 'values'>, textures: { isChosen: boolean }[]): boolean {
  return Object.keys(values).length > 0 || textures.some(({ isChosen }) => isChosen);
}

export type Driver = z.infer<typeof driver>;
export type Tuning = z.infer<typeof tuningSchema>;
/** What an exported effect keeps of it. */
export type ExportedTuning = Pick<Tuning, 'technique' | 'passesOff' | 'values'>;
