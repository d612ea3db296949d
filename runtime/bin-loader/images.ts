import { imageFormatOf } from '../../core/images/formats.ts';
import type { Bitmap, Image, Texture } from '../../core/images/image.ts';

/** The browser's own decoders are the fastest, and keep the pixels out of the page's memory. */
export type Decoded = ImageBitmap | Texture;

/** For the formats that no browser reads. Each is fetched when a model first needs it. */
const READERS: Record<string, () => Promise<(bytes: Uint8Array) => Promise<Bitmap> | Bitmap | Texture>> = {
  TGA: async () => (await import('../../core/images/read-tga.ts')).readTga,
  DDS: async () => (await import('../../core/images/dds/read-dds.ts')).readDds,
  PSD: async () => (await import('../../core/images/read-psd.ts')).readPsd,
  HDR: async () => (await import('../../core/images/read-hdr.ts')).readHdr,
};

export async function decodeImage(bytes: Uint8Array<ArrayBuffer>): Promise<Decoded> {
  const format = imageFormatOf(bytes)?.name ?? '';
  const read = await READERS[format]?.();
  if (!read) return createImageBitmap(new Blob([bytes]), { premultiplyAlpha: 'none', colorSpaceConversion: 'none' });
  const decoded = await read(bytes);
  return 'faces' in decoded ? decoded : { faces: [decoded] };
}

/** A canvas multiplies by alpha, so a colour is exact only where the image is solid. */
export function pixelsOf(bitmap: ImageBitmap): Image {
  const { width, height } = bitmap;
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
  if (!context) throw new Error('the browser gave no canvas to read it with');
  context.drawImage(bitmap, 0, 0);
  return { width, height, pixels: new Uint8Array(context.getImageData(0, 0, width, height).data.buffer) };
}
