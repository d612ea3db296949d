import { InputError } from '../diagnostic.ts';
import { extensionOf } from '../files/paths.ts';
import { enforceLimit, LIMITS } from '../limits.ts';
import { IMAGE_FORMATS } from './formats.ts';

export interface Image {
  width: number;
  height: number;
  /** RGBA, top row first, as stored: no colour profile is applied and alpha is not multiplied in. */
  pixels: Uint8Array;
}

/** An image that may be brighter than white: RGBA as linear half floats, top row first. */
export interface HalfImage {
  width: number;
  height: number;
  pixels: Uint16Array;
  /** Where it holds colours, they are multiplied by its alpha. */
  isPremultiplied?: boolean;
}

export type Bitmap = Image | HalfImage;

/** All that Drydock takes from an image file. */
export interface Texture {
  /** One, or the six of a cube map: +X, -X, +Y, -Y, +Z, -Z. */
  faces: Bitmap[];
  /** Those of a volume, of which the first is also its one face. */
  slices?: Bitmap[];
  /** The file stores red and green alone, as normal maps often do. */
  lacksBlue?: boolean;
  /** Reads the first face of a grey image with more than eight bits: a value for each pixel, with 1 for white. */
  heights?: () => Promise<Float32Array> | Float32Array;
}

export const IMAGE_EXTENSIONS: string[] = IMAGE_FORMATS.flatMap(({ extensions }) => extensions);

export function listImageFormats(conjunction: 'and' | 'or'): string {
  const names = IMAGE_FORMATS.map(({ name }) => name);
  return `${names.slice(0, -1).join(', ')} ${conjunction} ${names.at(-1)}`;
}

export const IMAGE_FORMAT_NAMES = listImageFormats('and');

export function isImagePath(path: string): boolean {
  return IMAGE_EXTENSIONS.includes(extensionOf(path));
}

export function checkSize(width: number, height: number): void {
  enforceLimit(LIMITS.imageSide, Math.max(width, height));
  if (width < 1 || height < 1) throw new InputError('the image has no pixels');
}

export function isLawfulSize(width: number, height: number): boolean {
  return Math.min(width, height) >= 1 && Math.max(width, height) <= LIMITS.imageSide.most;
}

export function isHalfImage(bitmap: Bitmap): bitmap is HalfImage {
  return bitmap.pixels instanceof Uint16Array;
}

/** A number for each texel, with red in its lowest byte. It is a copy only where the bytes lie out of step. */
export function wordsOf(pixels: Uint8Array): Int32Array {
  const { buffer, byteOffset } = pixels.byteOffset % 4 === 0 ? pixels : new Uint8Array(pixels);
  return new Int32Array(buffer, byteOffset, pixels.length / 4);
}

export function hasAlpha({ pixels }: Image): boolean {
  // Most maps have none, so all is read, and four texels at a time are about twice as quick.
  let at = 3;
  for (const end = pixels.length - 12; at < end; at += 16)
    if ((pixels[at] & pixels[at + 4] & pixels[at + 8] & pixels[at + 12]) !== 255) return true;
  for (; at < pixels.length; at += 4) if (pixels[at] !== 255) return true;
  return false;
}

/** Three bytes a pixel. Undefined if it has alpha. */
export function opaqueRgbOf({ pixels }: Image): Uint8Array | undefined {
  // Each pixel is written as a word, whose last byte the next one covers.
  const rgb = new Uint8Array((3 * pixels.length) / 4 + 1);
  const [from, to] = [new DataView(pixels.buffer, pixels.byteOffset, pixels.length), new DataView(rgb.buffer)];
  for (let at = 0, place = 0, end = pixels.length; at < end; at += 4, place += 3) {
    const word = from.getInt32(at, true);
    if (word >> 24 !== -1) return undefined;
    to.setInt32(place, word, true);
  }
  return rgb.subarray(0, -1);
}

/** A byte for each pixel: 1 where the channel is at least a half, which is where the ship shader draws. */
export function solidTexels({ pixels }: Image, channel: 'red' | 'alpha'): Uint8Array {
  const solid = new Uint8Array(pixels.length / 4);
  for (let at = 0, from = channel === 'red' ? 0 : 3; at < solid.length; at++, from += 4) solid[at] = pixels[from] >> 7;
  return solid;
}

export function isAllClear({ pixels }: Image): boolean {
  for (let at = 3; at < pixels.length; at += 4) if (pixels[at] !== 0) return false;
  return true;
}

export function makeOpaque({ pixels }: Image): void {
  for (let at = 3; at < pixels.length; at += 4) pixels[at] = 255;
}
