import * as z from 'zod/mini';
import { tuningSchema, type Tuning } from '../effects/tuning.ts';
import type { Rgb } from '../model/material.ts';

/** What a setting can hold: how to check it, how to read it from text, and how to describe it to a user. */
interface KindOf<Name extends string, Value> {
  type: Name;
  schema: z.ZodMiniType<Value>;
  /** The result is unchecked: pass it through `schema`. */
  fromText: (text: string) => unknown;
  expects: string;
}

/** A length in model units, a share of the model's diagonal, or no limit. */
export type Distance = number | `${number}%` | 'inf';

/** A paint job that is kept under a name. */
export interface Livery {
  name: string;
  primary: Rgb;
  secondary: Rgb;
  dirt: number;
  dirtColor: Rgb;
}

export type NumberKind = KindOf<'number', number> & { min: number; max: number; whole: boolean };
export type ChoiceKind<Option extends string = string> = KindOf<'choice', Option> & { options: readonly Option[] };
export type Kind =
  | NumberKind
  | ChoiceKind
  | KindOf<'switch', boolean>
  | KindOf<'colour', Rgb>
  | KindOf<'distance', Distance>
  | KindOf<'path' | 'name', string>
  | KindOf<'list', Livery[]>
  | KindOf<'list', Tuning[]>;

/** `Number('')` is 0, which would pass an empty value for a real one. */
const toNumber = (text: string): number => (text.trim() === '' ? NaN : Number(text));

export function numberKind(min: number, max: number, whole = false): NumberKind {
  return {
    type: 'number',
    min,
    max,
    whole,
    schema: (whole ? z.int() : z.number()).check(z.gte(min), z.lte(max)),
    fromText: toNumber,
    expects: `a ${whole ? 'whole ' : ''}number from ${min} to ${max}`,
  };
}

export function choiceKind<const Option extends string>(options: readonly Option[]): ChoiceKind<Option> {
  return {
    type: 'choice',
    options,
    schema: z.literal(options),
    fromText: (text) => text.toLowerCase(),
    expects: `one of ${options.join(', ')}`,
  };
}

export const SWITCH: KindOf<'switch', boolean> = {
  type: 'switch',
  schema: z.boolean(),
  fromText: (text) => text === 'true',
  expects: 'true or false',
};

const channel = z.number().check(z.gte(0), z.lte(65535));

export const COLOUR: KindOf<'colour', Rgb> = {
  type: 'colour',
  schema: z.tuple([channel, channel, channel]),
  fromText: (text) =>
    text
      .trim()
      .split(/\s*,\s*|\s+/)
      .map(toNumber),
  expects: 'three numbers, R,G,B, where 255 is full and more is brighter',
};

export const DISTANCE: KindOf<'distance', Distance> = {
  type: 'distance',
  schema: z.union([
    z.number().check(z.gte(0)),
    z.custom<`${number}%`>((value) => typeof value === 'string' && /^(\d+\.?\d*|\.\d+)%$/.test(value)),
    z.literal('inf'),
  ]),
  fromText: (text) => (/%$|^inf$/i.test(text.trim()) ? text.replace(/\s/g, '').toLowerCase() : toNumber(text)),
  expects: 'a length in model units, a share of the diagonal such as 10%, or inf',
};

export const PATH: KindOf<'path', string> = {
  type: 'path',
  schema: z.string().check(z.minLength(1)),
  fromText: (text) => text,
  expects: 'a file name',
};

export const NAME: KindOf<'name', string> = { ...PATH, type: 'name', expects: 'a name' };

export const LIVERIES: KindOf<'list', Livery[]> = {
  type: 'list',
  schema: z.array(
    z.object({
      name: NAME.schema,
      primary: COLOUR.schema,
      secondary: COLOUR.schema,
      dirt: numberKind(0, 1).schema,
      dirtColor: COLOUR.schema,
    }),
  ),
  fromText: () => undefined,
  expects: 'a list, each with a "name", "primary", "secondary", "dirt" and "dirtColor"',
};

export const TUNINGS: KindOf<'list', Tuning[]> = {
  ...LIVERIES,
  schema: z.array(tuningSchema),
  expects: 'a list with an entry for each object, as Drydock saves it',
};

/** The value that `text` spells, or undefined when it is not one of this kind. */
export function parseText(kind: Kind, text: string): unknown {
  return kind.schema.safeParse(kind.fromText(text)).data;
}

/** In model units. `inf` gives Infinity. */
export function resolveDistance(distance: Distance, diagonal: number): number {
  if (distance === 'inf') return Infinity;
  return typeof distance === 'number' ? distance : (parseFloat(distance) / 100) * diagonal;
}
