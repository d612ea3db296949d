import type { Image } from './image.ts';

/** The image as a map with this swizzle reads it. */
export function swizzled(image: Image, swizzle: string): Image {
  if (swizzle === 'rgba') return image;
  const pixels = new Uint8Array(image.pixels.length);
  for (let lane = 0; lane < 4; lane++) {
    const from = 'rgba'.indexOf(swizzle[lane]);
    const constant = swizzle[lane] === '1' ? 255 : 0;
    for (let at = 0; at < pixels.length; at += 4) pixels[at + lane] = from < 0 ? constant : image.pixels[at + from];
  }
  return { width: image.width, height: image.height, pixels };
}
