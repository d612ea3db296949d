import type { Material } from '../../core/model/material.ts';

/** Phong's exponent, 0 to 1000, as a material's shine. */
export function shineOf(exponent: number): number {
  return Math.sqrt(Math.max(0, Math.min(1, exponent / 1000)));
}

/** Exporters put the diffuse map in the opacity slot to stand for its own alpha, which is a mask already. */
export function withoutOwnAlpha({ opacity, ...others }: Material['maps']): Material['maps'] {
  return opacity && opacity.asked !== others.diffuse?.asked ? { ...others, opacity } : others;
}
