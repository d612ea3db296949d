import type { Livery } from '../model/livery.ts';
import type { Rgb } from '../model/material.ts';
import { RULES, type IgnoreList } from '../rules.ts';
import { didYouMean } from '../suggest.ts';
import { isMemorySize, MOST_BARE_MEGABYTES, type MemorySize } from './memory-size.ts';
import { parseSelector, SELECTOR_FORMS, TEAMS, type Region, type Team } from './region.ts';

/**
 * What a setting can hold: how to check it, how to read it from text, and how to describe it to a user. Every command
 * loads this, so the checks are plain functions, and zod stays in `schemas.ts`.
 */
interface KindOf<Name extends string, Value> {
  type: Name;
  accepts: (value: unknown) => value is Value;
  /** The result is unchecked. */
  fromText: (text: string) => unknown;
  expects: string;
}

/** A length in model units, a share of the model's diagonal, or no limit. */
export type Distance = number | `${number}%` | 'inf';

/** Where the camera stands, in degrees: 0, 0 is in front, and 90, 0 looks from +X. */
export type Orbit = [turn: number, height: number];

/** Shares such as `50%` and counts of triangles, as a list or between commas, or `none`. */
export type Levels = string | number | readonly (string | number)[];

export type NumberKind = KindOf<'number', number> & { min: number; max: number; whole: boolean };
export type ChoiceKind<Option extends string = string> = KindOf<'choice', Option> & { options: readonly Option[] };
export type ChoicesKind<Option extends string = string> = KindOf<'choices', Option[]> & { options: readonly Option[] };
export type Kind =
  | NumberKind
  | ChoiceKind
  | ChoicesKind
  | KindOf<'switch', boolean>
  | KindOf<'colour', Rgb>
  | KindOf<'distance', Distance | 'auto'>
  | KindOf<'budget', MemorySize | 'none'>
  | KindOf<'levels', Levels>
  | KindOf<'orbit', Orbit | 'none'>
  | KindOf<'path' | 'name', string>
  | KindOf<'names', string[]>
  | typeof RULE_NAMES
  | KindOf<'list', Livery[]>
  | KindOf<'list', Region[]>;

export type ValueOf<K extends Kind> = K extends KindOf<string, infer Value> ? Value : never;

/** A comma is a decimal point, except where it may as well mark thousands: `1,000` is left to be refused. */
const withPoint = (text: string): string =>
  /^\s*[+-]?[1-9]\d{0,2},\d{3}(?!\d)/.test(text) ? text : text.replace(',', '.');

/** `Number('')` is 0, which would pass an empty value for a real one. */
export const toNumber = (text: string): number => (text.trim() === '' ? NaN : Number(withPoint(text)));

const toNumbers = (text: string): number[] =>
  text
    .trim()
    .split(/\s*,\s*|\s+/)
    .map(toNumber);

function isBetween(value: unknown, min: number, max: number): value is number {
  return typeof value === 'number' && value >= min && value <= max;
}

export function numberKind(min: number, max: number, whole = false): NumberKind {
  return {
    type: 'number',
    min,
    max,
    whole,
    accepts: (value): value is number => isBetween(value, min, max) && (!whole || Number.isInteger(value)),
    fromText: toNumber,
    expects: `a ${whole ? 'whole ' : ''}number from ${min} to ${max}`,
  };
}

export function choiceKind<const Option extends string>(options: readonly Option[]): ChoiceKind<Option> {
  return {
    type: 'choice',
    options,
    accepts: (value): value is Option => options.includes(value as Option),
    fromText: (text) => text.toLowerCase(),
    expects: `one of ${options.join(', ')}`,
  };
}

/** One or more of the options. */
export function choicesKind<const Option extends string>(options: readonly Option[]): ChoicesKind<Option> {
  return {
    type: 'choices',
    options,
    accepts: (value): value is Option[] =>
      Array.isArray(value) && value.length > 0 && value.every((each) => options.includes(each as Option)),
    fromText: (text) => [...new Set(text.toLowerCase().match(/[^\s,]+/g))],
    expects: `one or more of ${options.join(', ')}`,
  };
}

export const SWITCH: KindOf<'switch', boolean> = {
  type: 'switch',
  accepts: (value) => typeof value === 'boolean',
  fromText: (text) => text === 'true',
  expects: 'true or false',
};

export const COLOUR: KindOf<'colour', Rgb> = {
  type: 'colour',
  accepts: (value): value is Rgb =>
    Array.isArray(value) && value.length === 3 && value.every((channel) => isBetween(channel, 0, 65535)),
  fromText: toNumbers,
  expects: 'three numbers, R,G,B, where 255 is full and more is brighter',
};

export const DISTANCE: KindOf<'distance', Distance> = {
  type: 'distance',
  accepts: (value): value is Distance =>
    typeof value === 'string' ? /^((\d+\.?\d*|\.\d+)%|inf)$/.test(value) : isBetween(value, 0, Number.MAX_VALUE),
  fromText: (text) =>
    /%$|^inf$/i.test(text.trim()) ? withPoint(text).replace(/\s/g, '').toLowerCase() : toNumber(text),
  expects: 'a length in model units, a share of the diagonal such as 10%, or inf',
};

export const REACH: KindOf<'distance', Distance | 'auto'> = {
  type: 'distance',
  accepts: (value): value is Distance | 'auto' =>
    value === 'auto' || (DISTANCE.accepts(value) && parseFloat(String(value)) > 0),
  fromText: (text) => (text.trim().toLowerCase() === 'auto' ? 'auto' : DISTANCE.fromText(text)),
  expects: 'a length above 0 in model units, a share of the diagonal such as 2%, or auto',
};

export const BITS: NumberKind = {
  ...numberKind(8, 16, true),
  accepts: (value): value is number => value === 8 || value === 16,
  expects: '8 or 16',
};

const isNone = (text: string): boolean => text.trim().toLowerCase() === 'none';

export const COUNT_LIMIT: KindOf<'budget', number | 'none'> = {
  type: 'budget',
  accepts: (value): value is number | 'none' => value === 'none' || (Number.isInteger(value) && Number(value) >= 0),
  fromText: (text) => (isNone(text) ? 'none' : toNumber(text)),
  expects: 'a whole number such as 5000, or none',
};

export const MEMORY_LIMIT: KindOf<'budget', MemorySize | 'none'> = {
  type: 'budget',
  accepts: (value): value is MemorySize | 'none' => value === 'none' || isMemorySize(value),
  fromText: (text) => (isNone(text) ? 'none' : /b\s*$/i.test(text) ? withPoint(text).trim() : toNumber(text)),
  expects: `a size such as 64MB or 1.5 GB, a number of megabytes up to ${MOST_BARE_MEGABYTES}, or none`,
};

export const TRIANGLE_COUNT: typeof COUNT_LIMIT = {
  ...COUNT_LIMIT,
  accepts: (value): value is number | 'none' => COUNT_LIMIT.accepts(value) && value !== 0,
  expects: 'a whole number above 0, such as 5000, or none',
};

export const MOST_LEVELS = 7;

export const levelsIn = (levels: Levels): string[] =>
  levels === 'none' || String(levels) === '' ? [] : String(levels).split(/\s*,\s*/);

function areLevels(texts: string[]): boolean {
  const shares = texts.filter((text) => /^(\d+\.?\d*|\.\d+)%$/.test(text)).map(parseFloat);
  const counts = texts.filter((text) => /^[1-9]\d*$/.test(text)).map(Number);
  const fall = (values: number[], start: number): boolean =>
    values.every((value, at) => value > 0 && value < (values[at - 1] ?? start));
  const isKnown = shares.length + counts.length === texts.length;
  return isKnown && texts.length <= MOST_LEVELS && fall(shares, 100) && fall(counts, Infinity);
}

export const LEVELS: KindOf<'levels', Levels> = {
  type: 'levels',
  accepts: (value): value is Levels =>
    value !== '' &&
    [value].flat().every((each) => typeof each === 'string' || typeof each === 'number') &&
    areLevels(levelsIn(value as Levels)),
  fromText: (text) => text.trim().toLowerCase(),
  expects: `up to ${MOST_LEVELS} shares or counts of triangles, each smaller than the last, such as 50%,25% or 2000,500, or none`,
};

export const ORBIT: KindOf<'orbit', Orbit | 'none'> = {
  type: 'orbit',
  accepts: (value): value is Orbit | 'none' =>
    value === 'none' ||
    (Array.isArray(value) && value.length === 2 && isBetween(value[0], -360, 360) && isBetween(value[1], -90, 90)),
  fromText: (text) => (isNone(text) ? 'none' : toNumbers(text)),
  expects: 'two angles, a turn from -360 to 360 and a height from -90 to 90, or none',
};

export const PATH: KindOf<'path', string> = {
  type: 'path',
  accepts: (value): value is string => typeof value === 'string' && value !== '',
  fromText: (text) => text,
  expects: 'a file name',
};

export const NAME: KindOf<'name', string> = { ...PATH, type: 'name', expects: 'a name' };

export const NAMES: KindOf<'names', string[]> = {
  type: 'names',
  accepts: (value): value is string[] => Array.isArray(value) && value.every(NAME.accepts),
  fromText: (text) => text.split(',').flatMap((name) => name.trim() || []),
  expects: 'a list of names, in which * stands for any text',
};

const IGNORABLE = [...RULES, 'none'] as const;

export const RULE_NAMES: KindOf<'rules', IgnoreList> & { options: readonly string[] } = {
  type: 'rules',
  options: IGNORABLE,
  accepts: (value): value is IgnoreList =>
    Array.isArray(value) && value.every((each) => IGNORABLE.some((name) => name === each)),
  fromText: (text) => text.toLowerCase().match(/[^\s,]+/g),
  expects: `a list of rules from ${IGNORABLE.join(', ')}`,
};

/** `schemas.ts` checks the entries. */
export const LIVERIES: KindOf<'list', Livery[]> = {
  type: 'list',
  accepts: Array.isArray,
  fromText: () => undefined,
  expects: 'a list, each with a "name", "primary", "secondary", "dirt" and "dirtColor"',
};

export const isSelector = (value: unknown): value is string =>
  typeof value === 'string' && parseSelector(value) !== undefined;

export const REGIONS: KindOf<'list', Region[]> = {
  type: 'list',
  accepts: (value): value is Region[] =>
    Array.isArray(value) &&
    value.every((each?: Partial<Region>) => TEAMS.includes(each?.team as Team) && isSelector(each?.from)),
  fromText: () => undefined,
  expects: `a list, each with a "team" of primary, secondary or none, and a "from", which is ${SELECTOR_FORMS}`,
};

/** The value that `text` spells, or undefined when it is not one of this kind. */
export function parseText(kind: Kind, text: string): unknown {
  const value = kind.fromText(text);
  return kind.accepts(value) ? value : undefined;
}

/** To end a refusal with: the option that the first wrong word may be a slip for, or nothing. */
export function suggestionFor(kind: { options?: readonly string[]; expects: string }, value: unknown): string {
  const { options = [] } = kind;
  const words = [value].flat().flatMap((each) => (typeof each === 'string' ? each.split(',') : []));
  const wrong = words.find((word) => !options.includes(word));
  return wrong === undefined ? '' : didYouMean(wrong.slice(0, 40), options);
}

/** In model units. `inf` gives Infinity. */
export function resolveDistance(distance: Distance, diagonal: number): number {
  if (distance === 'inf') return Infinity;
  return typeof distance === 'number' ? distance : (parseFloat(distance) / 100) * diagonal;
}
