import { hasAlpha, type Image } from '../../core/images/image.ts';
import { loadSharp } from './load-sharp.ts';

/** Every byte is kept, the colour under zero alpha too. An opaque image is written without an alpha channel. */
export async function encodePng(image: Image): Promise<Uint8Array> {
  const sharp = await loadSharp();
  const { width, height, pixels } = image;
  const source = sharp(pixels, { raw: { width, height, channels: 4 }, limitInputPixels: false });
  return (hasAlpha(image) ? source : source.removeAlpha()).png({ adaptiveFiltering: true }).toBuffer();
}
