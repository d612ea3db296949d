import type { JSX } from 'preact';
import { TextField } from './text-field.tsx';

/** Four numbers must fit in one field, so a long run of zeros becomes an exponent. */
function formatNumber(value: number): string {
  const rounded = Number(value.toPrecision(4));
  return /0{4}/.test(String(rounded)) ? rounded.toExponential().replace('+', '') : String(rounded);
}

export const formatNumbers = (values: number[]): string => values.map(formatNumber).join(' ');

export function parseNumbers(text: string): number[] | undefined {
  const values = text
    .trim()
    .split(/\s*,\s*|\s+/)
    .map((word) => (word === '' ? NaN : Number(word)));
  return values.every(Number.isFinite) ? values : undefined;
}

interface NumbersFieldProps {
  label: string;
  value: number[];
  onChange: (value: number[]) => void;
}

export function NumbersField({ label, value, onChange }: NumbersFieldProps): JSX.Element {
  const accept = (text: string): boolean => {
    const typed = parseNumbers(text);
    if (typed) onChange(typed);
    return typed !== undefined;
  };
  return (
    <TextField label={label} value={formatNumbers(value)} expects="numbers, with spaces between them" accept={accept} />
  );
}
