import type { Layout } from '../images/align.ts';
import type { Image } from '../images/image.ts';
import { shrink } from '../images/shrink.ts';
import { LINEAR } from '../images/srgb.ts';
import { linearToSrgb, srgbToLinear } from '../model/colour.ts';
import type { Rgb } from '../model/material.ts';

/** A material's colours before any is painted. Materials that look alike share one. */
export interface PaintSource {
  layout: Layout;
  /** The diffuse map times the material's colour, or one texel of that colour. */
  base: Image;
  /** The artist's misc map, at the same size. */
  ownMask?: Image;
}

/** The image times a colour. Both are sRGB. */
export function tinted(image: Image, colour: Rgb): Image {
  if (colour.every((channel) => channel === 1)) return image;
  const pixels = new Uint8Array(image.pixels);
  for (const [lane, channel] of colour.entries()) {
    const factor = srgbToLinear(Math.max(channel, 0));
    const table = Uint8ClampedArray.from(LINEAR, (value) => 255 * linearToSrgb(value * factor));
    for (let at = lane; at < pixels.length; at += 4) pixels[at] = table[pixels[at]];
  }
  return { ...image, pixels };
}

/** For a draft. */
export function shrunkTo({ layout, base, ownMask }: PaintSource, mostSide: number): PaintSource {
  const factor = Math.ceil(Math.max(base.width, base.height) / mostSide);
  const shrunk = (image: Image): Image => shrink(image.pixels, { ...image, channels: 4 }, factor);
  return { layout, base: shrunk(base), ownMask: ownMask && shrunk(ownMask) };
}
