import { layerChannelsOf, layerSwizzleOf } from '../model/layers.ts';
import type { MapRef, Slot } from '../model/material.ts';
import { hasAlpha, type Image } from './image.ts';
import { joinPlanes, type Plane } from './merge.ts';

/** What a letter of a swizzle reads: one of `rgba01`. */
export function planeOf(image: Image, letter: string): Plane {
  const lane = 'rgba'.indexOf(letter);
  return lane < 0 ? 255 * Number(letter) : { image, lane };
}

/** The image as a map with this swizzle reads it. */
export function swizzled(image: Image, swizzle: string): Image {
  if (swizzle === 'rgba') return image;
  return joinPlanes(
    image,
    Array.from(swizzle, (letter) => planeOf(image, letter)),
  );
}

/** A copy, with one minus its value in each of these channels. */
export function inverted({ width, height, pixels: source }: Image, lanes: number[]): Image {
  const pixels = new Uint8Array(source);
  for (const lane of lanes) for (let at = lane; at < pixels.length; at += 4) pixels[at] ^= 255;
  return { width, height, pixels };
}

/** What a slot reads from a map's image. Opacity comes out as grey: it is the alpha if there is one, and else the red. */
export function valuesOf(image: Image, slot: Slot, map: Pick<MapRef, 'swizzle' | 'isInverted'>): Image {
  if (layerChannelsOf(slot) === 'a') {
    const alphas = swizzled(image, layerSwizzleOf(slot, map.swizzle, hasAlpha(image)));
    return map.isInverted ? inverted(alphas, [3]) : alphas;
  }
  const read = swizzled(image, map.swizzle);
  const values = slot === 'opacity' ? swizzled(read, hasAlpha(read) ? 'aaa1' : 'rrr1') : read;
  return map.isInverted ? inverted(values, [0, 1, 2]) : values;
}
