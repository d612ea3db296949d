import { decodeTga } from '@lunapaint/tga-codec';
import { checkSize, type Image } from '../../../core/images/image.ts';

export async function decode(bytes: Buffer): Promise<Image> {
  const [width, height] = [bytes.readUInt16LE(12), bytes.readUInt16LE(14)];
  checkSize(width, height);
  // A run-length packet covers at most 128 pixels.
  const leastBytes = ((bytes[16] >> 3) * width * height) / (bytes[2] > 8 ? 128 : 1);
  if (bytes.length < 18 + leastBytes) throw new RangeError();
  // The decoder ignores a view's offset.
  const { image } = await decodeTga(new Uint8Array(bytes));
  return { width, height, pixels: image.data };
}
