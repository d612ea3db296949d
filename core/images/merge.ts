// Joins images of one size, texel by texel.

import { linearToSrgb, srgbToLinear } from '../model/colour.ts';
import type { Image } from './image.ts';

/** One of an image's four. */
export interface Channel {
  image: Image;
  lane: number;
}

/** A channel, or a byte for every texel. */
export type Plane = Channel | number;

/** The image that has these as its red, green, blue and alpha. */
export function joinPlanes({ width, height }: Image, planes: Plane[]): Image {
  const pixels = new Uint8Array(4 * width * height);
  for (const [lane, plane] of planes.entries()) {
    if (typeof plane === 'number') for (let at = lane; at < pixels.length; at += 4) pixels[at] = plane;
    else for (let at = 0; at < pixels.length; at += 4) pixels[at + lane] = plane.image.pixels[at + plane.lane];
  }
  return { width, height, pixels };
}

/** Whether a channel of an image already holds this plane. */
export function holdsPlane({ pixels }: Image, lane: number, plane: Plane): boolean {
  if (typeof plane === 'number') {
    for (let at = lane; at < pixels.length; at += 4) if (pixels[at] !== plane) return false;
    return true;
  }
  const [other, otherLane] = [plane.image.pixels, plane.lane];
  if (other.length !== pixels.length) return false;
  for (let at = 0; at < pixels.length; at += 4) if (pixels[at + lane] !== other[at + otherLane]) return false;
  return true;
}

/** A colour map whose alpha is no more than the red of `opacity` allows. */
export function withOpacity({ width, height, pixels: colours }: Image, opacity: Image): Image {
  const pixels = new Uint8Array(colours);
  for (let at = 0; at < pixels.length; at += 4) pixels[at + 3] = Math.min(pixels[at + 3], opacity.pixels[at]);
  return { width, height, pixels };
}

/** Blends two sRGB images as light. `shares` are those of the second, for red, green and blue. */
export function blendLight(first: Image, second: Image, shares: number[]): Image {
  const { width, height } = first;
  const pixels = new Uint8Array(4 * width * height).fill(255);
  const light = Float64Array.from({ length: 256 }, (_, byte) => srgbToLinear(byte / 255));
  for (const [lane, share] of shares.entries()) {
    const blends = new Uint8Array(256 * 256).map(
      (_, pair) => 255 * linearToSrgb((1 - share) * light[pair >> 8] + share * light[pair & 255]) + 0.5,
    );
    for (let at = lane; at < pixels.length; at += 4) pixels[at] = blends[(first.pixels[at] << 8) | second.pixels[at]];
  }
  return { width, height, pixels };
}
