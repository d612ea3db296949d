// How unlike two colours look, measured so that a paint's own shading counts for little.

import { smoothstep } from '../../arithmetic.ts';
import { wordsOf, type Image } from '../../images/image.ts';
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

/** A map has far fewer colours than texels, so what `measure` says of each is kept. That is a whole number below 255. */
class Answers {
  private readonly shift: number;
  /** Each entry holds a colour, and above it one more than its answer. */
  private readonly known: Int32Array;

  constructor(
    private readonly measure: (red: number, green: number, blue: number) => number,
    texels: number,
  ) {
    this.shift = Math.max(Math.clz32(texels || 1), 14);
    this.known = new Int32Array(2 ** (32 - this.shift));
  }

  /** For one of `wordsOf`. */
  of(texel: number): number {
    const { known } = this;
    const colour = texel & 0xffffff;
    const slot = Math.imul(colour, 0x9e3779b1) >>> this.shift;
    if (known[slot] === 0 || (known[slot] & 0xffffff) !== colour)
      known[slot] = colour | ((this.measure(colour & 255, (colour >> 8) & 255, colour >> 16) + 1) << 24);
    return (known[slot] >>> 24) - 1;
  }
}

/** Tells whether a colour has a paint's hue and saturation, within a tolerance, and is darker. */
export function shadeTest(paint: Rgb, tolerance: number, texels: number): (colour: number) => boolean {
  const [shade, a, b] = shadeAndTint(Math.round(paint[0]), Math.round(paint[1]), Math.round(paint[2]));
  // JPEG tints the greys beside a strong colour.
  const most = ((tolerance / 100) * Math.max(Math.hypot(a, b) + LEAST_SATURATION, 2.5 * LEAST_SATURATION)) ** 2;
  const measure = (red: number, green: number, blue: number): number => {
    const own = shadeAndTint(red, green, blue);
    return Number(own[0] < shade && (own[1] - a) ** 2 + (own[2] - b) ** 2 <= most);
  };
  const answers = new Answers(measure, texels);
  return (colour) => answers.of(colour) === 1;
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

  const colours = wordsOf(pixels);
  const [result, answers] = [new Uint8Array(colours.length), new Answers(measure, colours.length)];
  for (let at = 0; at < result.length; at++) result[at] = answers.of(colours[at]);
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
