import type { Sharp } from 'sharp';
import { hasAlpha, type Image } from '../../core/images/image.ts';
import { loadSharp } from './load-sharp.ts';

/** Ready to be encoded. An opaque image has no alpha channel. */
export async function sharpOf(image: Image): Promise<Sharp> {
  const sharp = await loadSharp();
  const { width, height, pixels } = image;
  const source = sharp(pixels, { raw: { width, height, channels: 4 }, limitInputPixels: false });
  return hasAlpha(image) ? source : source.removeAlpha();
}

/** Every byte is kept, the colour under zero alpha too. */
export async function encodePng(image: Image): Promise<Uint8Array> {
  return (await sharpOf(image)).png({ adaptiveFiltering: true }).toBuffer();
}
