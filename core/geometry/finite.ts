import type { Attribute } from './attribute.ts';

/** The first row in use that holds a NaN or an infinity, or -1. */
export function firstBadRow({ size, values, rows }: Attribute): number {
  if (allFinite(values)) return -1;
  return rows.find((row) => !allFinite(values.subarray(size * row, size * (row + 1)))) ?? -1;
}

export function allFinite(values: Float32Array): boolean {
  for (let at = 0; at < values.length; at++) if (!Number.isFinite(values[at])) return false;
  return true;
}

export function zeroBadValues(values: Float32Array): void {
  for (let at = 0; at < values.length; at++) if (!Number.isFinite(values[at])) values[at] = 0;
}
