// How unlike two colours look, measured so that a paint's own shading counts for little.

import { smoothstep } from '../../arithmetic.ts';
import type { Image } from '../../images/image.ts';
import { LINEAR } from '../../images/srgb.ts';
import { getOrInsert } from '../../memoize.ts';
import type { Rgb } from '../../model/material.ts';

/** Added to Oklab's lightness, or the noise in a black would count as a hue and as a large step. */
const DARKNESS = 0.12;
/** Differences of hue and saturation count against the paint's own saturation, plus this for a grey. */
const LEAST_SATURATION = 0.05;
/** What a step in lightness counts for. It is all that tells greys apart, while a strong colour keeps its shading. */
const LIGHTNESS_WEIGHTS = { grey: 1.6, darker: 0.55, lighter: 0.9 };
const FARTHEST = 254;
const MOST_KEPT_COLOURS = 8;

/** The logarithm of the lightness, and two coordinates of hue and saturation that shading leaves nearly alone. */
function shadeAndTint(red: number, green: number, blue: number): Rgb {
  const r = LINEAR[red];
  const g = LINEAR[green];
  const b = LINEAR[blue];
  const long = Math.cbrt(0.4122215 * r + 0.5363325 * g + 0.051446 * b);
  const medium = Math.cbrt(0.2119035 * r + 0.6806995 * g + 0.107397 * b);
  const short = Math.cbrt(0.0883025 * r + 0.2817188 * g + 0.6299787 * b);
  const lightness = 0.2104543 * long + 0.7936178 * medium - 0.004072 * short + DARKNESS;
  return [
    Math.log(lightness),
    (1.9779985 * long - 2.4285922 * medium + 0.4505937 * short) / lightness,
    (0.025904 * long + 0.7827718 * medium - 0.8086758 * short) / lightness,
  ];
}

export function isGrey(red: number, green: number, blue: number): boolean {
  const [, a, b] = shadeAndTint(red, green, blue);
  return Math.hypot(a, b) < LEAST_SATURATION / 2;
}

/** Tells whether a colour has a paint's hue and saturation, within a tolerance, and is darker. */
export function shadeTest(paint: Rgb, tolerance: number): (red: number, green: number, blue: number) => boolean {
  const [shade, a, b] = shadeAndTint(Math.round(paint[0]), Math.round(paint[1]), Math.round(paint[2]));
  // JPEG tints the greys beside a strong colour.
  const most = ((tolerance / 100) * Math.max(Math.hypot(a, b) + LEAST_SATURATION, 2.5 * LEAST_SATURATION)) ** 2;
  return (red, green, blue) => {
    const own = shadeAndTint(red, green, blue);
    return own[0] < shade && (own[1] - a) ** 2 + (own[2] - b) ** 2 <= most;
  };
}

/** How unlike a paint each of these RGBA texels is, in the units of a tolerance. */
export function unlikeness(pixels: Uint8Array, paint: Rgb): Uint8Array {
  const [shade, a, b] = shadeAndTint(Math.round(paint[0]), Math.round(paint[1]), Math.round(paint[2]));
  const saturation = Math.hypot(a, b);
  const greyness = Math.max(0, 1 - saturation / (2.5 * LEAST_SATURATION));
  const { grey, darker, lighter } = LIGHTNESS_WEIGHTS;
  const measure = (red: number, green: number, blue: number): number => {
    const own = shadeAndTint(red, green, blue);
    const step = (own[0] - shade) * (greyness * grey + (1 - greyness) * (own[0] < shade ? darker : lighter));
    const tint = ((own[1] - a) ** 2 + (own[2] - b) ** 2) / (saturation + LEAST_SATURATION) ** 2;
    return Math.min(Math.round(100 * Math.sqrt(step * step + tint)), FARTHEST);
  };

  // A map has far fewer colours than texels. Each entry holds a colour, and above it one more than its answer.
  const result = new Uint8Array(pixels.length / 4);
  const shift = Math.max(Math.clz32(result.length), 14);
  const known = new Uint32Array(2 ** (32 - shift));
  for (let at = 0, from = 0; at < result.length; at++, from += 4) {
    const colour = pixels[from] | (pixels[from + 1] << 8) | (pixels[from + 2] << 16);
    const slot = Math.imul(colour, 0x9e3779b1) >>> shift;
    if (known[slot] === 0 || (known[slot] & 0xffffff) !== colour)
      known[slot] = colour | ((measure(pixels[from], pixels[from + 1], pixels[from + 2]) + 1) << 24);
    result[at] = (known[slot] >>> 24) - 1;
  }
  return result;
}

/** The `unlikeness` of a map's texels, and the least of them. */
export interface Measured {
  unlike: Uint8Array;
  least: number;
}

/** The last few colours are kept, so that a click measures only its own, and a new tolerance none. */
export function measurerOf({ pixels }: Image): (colour: Rgb) => Measured {
  const known = new Map<string, Measured>();
  return (colour) => {
    for (const old of [...known.keys()].slice(0, -MOST_KEPT_COLOURS)) known.delete(old);
    return getOrInsert(known, colour.join(), () => {
      const unlike = unlikeness(pixels, colour);
      let least = 255;
      for (let at = 0; at < unlike.length; at++) least = Math.min(least, unlike[at]);
      return { unlike, least };
    });
  };
}

/** For each unlikeness, how much of a texel a region takes: all within the tolerance, and then fading to nothing. */
export function sharesWithin(tolerance: number): Float32Array {
  const fade = 0.3 * tolerance + 1;
  return Float32Array.from({ length: 256 }, (_, unlike) => smoothstep(1 - (unlike - tolerance) / fade));
}
