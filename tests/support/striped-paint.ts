import { linearToSrgb, srgbToLinear } from '../../core/model/colour.ts';
import { createMapRef, type Material, type Rgb } from '../../core/model/material.ts';
import { makePng } from './pictures.ts';

export const DARK: Rgb = [10, 60, 70];

/** Columns of white under a made mask's red, in turn with columns of `DARK` under none. */
export function stripedMaps(columns: number, isCoverage = true): Material['maps'] {
  const stripes = (name: string, even: number[], odd: number[]) =>
    createMapRef(name, { embedded: makePng(columns, columns, (x) => (x % 2 ? odd : even)), wrap: ['clamp', 'clamp'] });
  return {
    diffuse: stripes('base.png', [255, 255, 255], DARK),
    misc: { ...stripes('mask.png', [255, 0, 0], [0, 0, 0]), isCoverage },
  };
}

/** What filtering makes of stripes that were painted beforehand, where `share` of a pixel is `primary`. */
export const blendOf = (primary: number[], share: number, tint = [255, 255, 255]): number[] =>
  DARK.map((dark, at) => {
    const [painted, other, scale] = [primary[at], dark, tint[at]].map((byte) => srgbToLinear(byte / 255));
    return Math.round(255 * linearToSrgb(scale * (share * painted + (1 - share) * other)));
  });
