import { linearToSrgb } from '../model/colour.ts';
import { isHalfImage, type Image, type Bitmap } from './image.ts';

export const HALF_ONE = 0x3c00;
const LARGEST_HALF = 0x7bff;

const float = new Float32Array(1);
const floatBits = new Uint32Array(float.buffer);

/** The nearest half float that is light: never negative, infinite or NaN, as those would spread through a blur. */
export function toHalf(value: number): number {
  if (!(value >= 2 ** -14)) return value > 0 ? Math.round(value * 2 ** 24) : 0;
  float[0] = value;
  return Math.min(((floatBits[0] + 0x1000) >>> 13) - (112 << 10), LARGEST_HALF);
}

let values: Float32Array | undefined;

/** The value of each half float, under the same rule as `toHalf`. */
export function halfValues(): Float32Array {
  return (values ??= new Float32Array(0x10000).map((_, half) => {
    if (half > LARGEST_HALF + 1) return 0;
    const finite = Math.min(half, LARGEST_HALF);
    return finite < 0x400 ? finite / 2 ** 24 : (0x400 | (finite & 0x3ff)) * 2 ** ((finite >> 10) - 25);
  }));
}

/** Half floats are clamped to 1. As `colour` they take the sRGB curve, and as `data` they do not. */
export function toImage(surface: Bitmap, meaning: 'colour' | 'data' = 'colour'): Image {
  if (!isHalfImage(surface)) return surface;
  const straight = new Uint8ClampedArray(halfValues().map((value) => 255 * value));
  const curved = meaning === 'data' ? straight : new Uint8ClampedArray(halfValues().map((v) => 255 * linearToSrgb(v)));
  const pixels = new Uint8Array(surface.pixels.length);
  for (let at = 0; at < pixels.length; at++) pixels[at] = ((at & 3) === 3 ? straight : curved)[surface.pixels[at]];
  if (surface.isPremultiplied && meaning === 'colour') {
    const [halves, light] = [surface.pixels, halfValues()];
    for (let at = 0; at < pixels.length; at += 4) {
      const alpha = light[halves[at + 3]];
      if (alpha === 0 || alpha >= 1) continue;
      for (let lane = at; lane < at + 3; lane++) pixels[lane] = curved[toHalf(light[halves[lane]] / alpha)];
    }
  }
  return { width: surface.width, height: surface.height, pixels };
}
