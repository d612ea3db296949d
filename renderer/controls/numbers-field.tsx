import type { JSX } from 'preact';
import { countOf } from '../../core/diagnostic.ts';
import type { FieldProps } from './field.ts';
import { TextField } from './text-field.tsx';

const LONGEST = 8;

/** Four numbers must fit in one field, so a long fraction is cut, and a long run of zeros becomes an exponent. */
function formatNumber(value: number): string {
  const digits = Math.min(17, Math.max(4, Math.abs(value).toFixed().length));
  const shown = String(value).length > LONGEST ? Number(value.toPrecision(digits)) : value;
  return /^-?0\.0{3}|0{4}$/.test(String(shown)) ? shown.toExponential().replace('+', '') : String(shown);
}

/** Exactly `count` numbers. A comma is decimal, unless a space follows it or only commas part the numbers. */
export function parseNumbers(text: string, count: number): number[] | undefined {
  const words = text.trim().split(/\s*,\s+|\s+/);
  const readings = [words.map((word) => word.replace(/,(?=\d)/, '.')), words.length === 1 ? words[0].split(',') : []];
  return readings
    .map((reading) => reading.map((word) => (word === '' ? NaN : Number(word))))
    .find((values) => values.length === count && values.every(Number.isFinite));
}

/** For a field that shows its numbers rounded: those that still read as they did stay exact. */
export function keepExact(typed: number[], value: number[], round: (lane: number) => number): number[] {
  return typed.map((lane, at) => (round(value[at]) === lane ? value[at] : lane));
}

interface NumbersFieldProps extends FieldProps<number[]> {
  /** What each number must be, if not any. */
  kind?: keyof typeof KINDS;
}

const KINDS = {
  number: Number.isFinite,
  'whole number': Number.isInteger,
  'positive number': (lane: number) => lane > 0,
};

export function NumbersField({ label, value, kind = 'number', onChange }: NumbersFieldProps): JSX.Element {
  const parse = (text: string): number[] | undefined => {
    const typed = parseNumbers(text, value.length);
    return typed?.every(KINDS[kind]) ? keepExact(typed, value, (lane) => Number(formatNumber(lane))) : undefined;
  };
  return (
    <TextField
      label={label}
      value={value.map(formatNumber).join(' ')}
      expects={value.length > 1 ? `${countOf(value.length, kind)}, with spaces between them` : `a ${kind}`}
      parse={parse}
      onChange={onChange}
    />
  );
}
