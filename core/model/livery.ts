import type { Rgb } from './material.ts';

/** Colours are sRGB from 0 to 255, as they are typed, and `dirt` goes from 0 to 1. */
export interface PaintJob {
  primary: Rgb;
  secondary: Rgb;
  dirt: number;
  dirtColor: Rgb;
}

/** A paint job that is kept under a name. */
export interface Livery extends PaintJob {
  name: string;
}

/** What an exported file holds. */
export interface Liveries {
  /** The one that it was exported in. */
  livery: PaintJob;
  liveries: Livery[];
}

const isUpTo = (most: number, value: unknown): boolean => typeof value === 'number' && value >= 0 && value <= most;

const isColour = (value: unknown): boolean =>
  Array.isArray(value) && value.length === 3 && value.every((channel) => isUpTo(65535, channel));

/** For what comes from a file. */
export function isPaintJob(value: unknown): value is PaintJob {
  const { primary, secondary, dirt, dirtColor } = (value ?? {}) as Partial<PaintJob>;
  return [primary, secondary, dirtColor].every(isColour) && isUpTo(1, dirt);
}
