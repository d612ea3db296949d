import type { JSX } from 'preact';
import { TextField } from './text-field.tsx';

export const formatNumbers = (values: number[]): string =>
  values.map((value) => Number(value.toPrecision(4))).join(' ');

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
