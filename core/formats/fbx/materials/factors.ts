import type { Material, Rgb } from '../../../model/material.ts';

export const WHITE: Rgb = [1, 1, 1];

export const clamp = (value: number): number => Math.min(1, Math.max(0, value)) || 0;

export const mean = ([red, green, blue]: number[]): number => (red + green + blue) / 3;

/** For a surface that reflects `weight` times as much as usual, in a linear `tint`. Nothing, where that is usual. */
export function specularExtension(weight: number, tint: number[] = WHITE): Material['extensions'] {
  // glTF's factor stops at 1, and its colour does not.
  const specularColorFactor = tint.map((value) => value * Math.max(1, weight));
  const isTinted = specularColorFactor.some((value) => value !== 1);
  if (!Number.isFinite(weight + mean(tint)) || (weight >= 1 && !isTinted)) return undefined;
  const factors = { ...(weight < 1 && { specularFactor: clamp(weight) }), ...(isTinted && { specularColorFactor }) };
  return { KHR_materials_specular: factors };
}
