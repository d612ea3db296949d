// Tables for the loops that take every texel of an image to linear light and back.

import { linearToSrgb, srgbToLinear } from '../model/colour.ts';

/** By sRGB byte. */
export const LINEAR = Float32Array.from({ length: 256 }, (_, byte) => srgbToLinear(byte / 255));

/** Of linear light. Near black, where sRGB is finest, a step is a fifth of a byte. */
export const LINEAR_STEPS = 16_383;
/** The sRGB byte for each step. */
export const SRGB = new Uint8Array(LINEAR_STEPS + 1).map((_, step) =>
  Math.round(255 * linearToSrgb(step / LINEAR_STEPS)),
);

export const toSrgbByte = (linear: number): number => SRGB[(LINEAR_STEPS * Math.min(linear, 1) + 0.5) | 0];

/** In linear light, from sRGB bytes. */
export const luminanceOf = (red: number, green: number, blue: number): number =>
  0.2126 * LINEAR[red] + 0.7152 * LINEAR[green] + 0.0722 * LINEAR[blue];
