import { enforceLimit } from '../../../limits.ts';
import { EFFECT_LIMITS } from '../../limits.ts';
import type { Token } from './tokens.ts';

/** A string, with the offset in the file that each character came from. */
export interface Text {
  kind: 'text';
  text: string;
  offsets: number[];
}

export interface List {
  kind: 'list';
  items: Value[];
}

/** Anything else. It has a `value` where the file alone settles it. */
export interface Term {
  kind: 'term';
  /** Its name, or arithmetic on names. */
  said: string;
  value?: number | boolean;
  /** Any caller may change a field, so its value settles no condition. */
  isField?: boolean;
}

export type Value = Text | List | Term;

/** Stands in a text for a part that only the running program would know. */
export const HOLE = '\ufffc';

const CHARACTERS_A_STEP = 16;
const LONGEST_TERM = 200;
export const MOST_ITEMS = 10_000;
const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t', f: '\n', v: '\n', '\n': '', '\r\n': '' };

export function term(said: string, value?: number | boolean): Term {
  return { kind: 'term', said: said.length > LONGEST_TERM ? '?' : said, value };
}

export const numberIn = (value?: Value): number | undefined =>
  value?.kind === 'term' && typeof value.value === 'number' && Number.isFinite(value.value) ? value.value : undefined;

export function saidOf(value?: Value): string {
  if (value?.kind === 'text') return value.text;
  return value?.kind === 'term' ? value.said : '';
}

/** How many steps it takes to copy it, which also bounds the memory that a file can fill. */
export function weightOf(value: Value): number {
  const ofText = (each: Value): number => (each.kind === 'text' ? each.text.length / CHARACTERS_A_STEP : 0);
  return value.kind === 'list' ? value.items.reduce((sum, item) => sum + 1 + ofText(item), 0) : ofText(value);
}

export const textAt = (text: string, at: number): Text => ({
  kind: 'text',
  text,
  offsets: Array<number>(text.length).fill(at),
});

export function sliceOf({ text, offsets }: Text, start: number, end?: number): Text {
  return { kind: 'text', text: text.slice(start, end), offsets: offsets.slice(start, end) };
}

export function literal({ text: written, at }: Token): Text {
  const data = /<!\[CDATA\[([^]*?)(?:\]\]>|$)/d.exec(written);
  const isData = written.startsWith('<');
  const [start, end] = (isData ? data?.indices?.[1] : undefined) ?? [1, -1];
  const result = textAt('', at);
  for (const { 0: part, index } of written.slice(start, end).matchAll(isData ? /[^]/g : /\\\r\n|\\?[^]/g)) {
    const character = part.length === 1 ? part : (ESCAPES[part.slice(1)] ?? part[1]);
    result.text += character;
    if (character) result.offsets.push(at + start + index);
  }
  return result;
}

/** End to end, as `+` and `join` put them. What is not a string gets the offset `at`. */
export function concatenate(values: readonly Value[], at: number): Text {
  const texts = values.map((value) => (value.kind === 'text' ? value : textAt(String(numberIn(value) ?? HOLE), at)));
  const length = texts.reduce((sum, { text }) => sum + text.length, 0);
  enforceLimit(EFFECT_LIMITS.actionScriptString, length);
  return {
    kind: 'text',
    text: texts.map(({ text }) => text).join(''),
    offsets: ([] as number[]).concat(...texts.map(({ offsets }) => offsets)),
  };
}

export function join({ items }: List, separator: Value, at: number): Text {
  return concatenate(items.flatMap((item) => [separator, item]).slice(1), at);
}

/** Puts values in the places of `{0}`, `{1}` and so on. */
export function fillIn(pattern: Text, values: readonly Value[]): Text {
  let end = 0;
  const parts = [...pattern.text.matchAll(/\{(\d+)\}/g)].flatMap(({ 0: mark, 1: number, index }) => {
    const before = sliceOf(pattern, end, index);
    end = index + mark.length;
    return [before, values.at(Number(number)) ?? term('?')];
  });
  return concatenate([...parts, sliceOf(pattern, end)], pattern.offsets[0]);
}
