import { saturate } from '../../../arithmetic.ts';

export const clamp = (value: number): number => saturate(value) || 0;

export const mean = ([red, green, blue]: number[]): number => (red + green + blue) / 3;
