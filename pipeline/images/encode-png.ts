import type { Sharp } from 'sharp';
import { opaqueRgbOf, type Image } from '../../core/images/image.ts';
import { loadSharp } from './load-sharp.ts';

/** Ready to be encoded. An opaque image has no alpha channel. */
export async function sharpOf(image: Image): Promise<Sharp> {
  const sharp = await loadSharp();
  const { width, height } = image;
  // The library's own `removeAlpha` takes several times as long.
  const rgb = opaqueRgbOf(image);
  return sharp(rgb ?? image.pixels, { raw: { width, height, channels: rgb ? 3 : 4 }, limitInputPixels: false });
}

/** Every byte is kept, the colour under zero alpha too. */
export async function encodePng(image: Image): Promise<Uint8Array> {
  return (await sharpOf(image)).png({ adaptiveFiltering: true }).toBuffer();
}
