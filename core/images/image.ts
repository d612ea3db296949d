import { extensionOf } from '../files/paths.ts';

export interface Image {
  width: number;
  height: number;
  /** RGBA, top row first, as stored: no colour profile is applied and alpha is not multiplied in. */
  pixels: Uint8Array;
}

/** Best first, for when a name fits several files. */
export const IMAGE_EXTENSIONS = ['png', 'tga', 'bmp', 'jpg', 'jpeg'];
export const IMAGE_FORMAT_NAMES = 'PNG, JPEG, TGA and BMP';

export function isImagePath(path: string): boolean {
  return IMAGE_EXTENSIONS.includes(extensionOf(path));
}

export function hasAlpha({ pixels }: Image): boolean {
  for (let at = 3; at < pixels.length; at += 4) if (pixels[at] !== 255) return true;
  return false;
}

/** A byte for each pixel: 1 where the channel is at least a half, which is where the ship shader draws. */
export function solidTexels({ pixels }: Image, channel: 'red' | 'alpha'): Uint8Array {
  const solid = new Uint8Array(pixels.length / 4);
  for (let at = 0, from = channel === 'red' ? 0 : 3; at < solid.length; at++, from += 4) solid[at] = pixels[from] >> 7;
  return solid;
}
