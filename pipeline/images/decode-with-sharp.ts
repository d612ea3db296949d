import { checkSize, type Image } from '../../core/images/image.ts';
import { loadSharp } from './load-sharp.ts';

export async function decodeWithSharp(bytes: Buffer, mostPixelsInAByte = Infinity): Promise<Image> {
  const sharp = await loadSharp();
  // Its cache would keep every save of a map in memory.
  sharp.cache(false);
  const source = sharp(bytes, { ignoreIcc: true, limitInputPixels: false, failOn: 'error' });
  const { width, height } = await source.metadata();
  checkSize(width, height);
  if (width * height > mostPixelsInAByte * bytes.length) throw new RangeError();
  return { width, height, pixels: await source.toColourspace('srgb').ensureAlpha().raw().toBuffer() };
}
