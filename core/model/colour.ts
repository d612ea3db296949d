import type { Rgb } from './material.ts';

export function srgbToLinear(value: number): number {
  return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
}

export function linearToSrgb(value: number): number {
  return value <= 0.0031308 ? value * 12.92 : 1.055 * value ** (1 / 2.4) - 0.055;
}

/** How many times brighter than a screen colour a typed one is: 2 for 510,0,0. */
export function brightnessOf(typed: Rgb): number {
  return Math.max(1, Math.max(...typed) / 255);
}

/** A colour is typed as sRGB from 0 to 255. Above that it keeps its hue and grows in proportion. */
export function typedToLinear(typed: Rgb): Rgb {
  const brightness = brightnessOf(typed);
  return typed.map((value) => brightness * srgbToLinear(value / (255 * brightness))) as Rgb;
}

export function linearToTyped(linear: number[]): Rgb {
  const brightness = Math.max(1, ...linear);
  return linear.map((value) => 255 * brightness * linearToSrgb(value / brightness)) as Rgb;
}
