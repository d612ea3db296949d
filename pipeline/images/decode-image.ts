import { InputError, messageOf } from '../../core/diagnostic.ts';
import { extensionOf } from '../../core/files/paths.ts';
import { imageFormatOf } from '../../core/images/formats.ts';
import { toImage } from '../../core/images/half.ts';
import { IMAGE_FORMAT_NAMES, type Image, type Bitmap, type Texture } from '../../core/images/image.ts';
import { asBuffer } from '../as-buffer.ts';
import { hasKnownCause } from '../../core/installation-error.ts';

/** What each file in `formats/` exports. */
interface Decoder {
  decode: (bytes: Buffer) => Promise<Bitmap | Texture> | Bitmap | Texture;
  /** True when the header alone shows that there is no alpha. */
  isOpaque?: (bytes: Buffer) => boolean;
  /** True when its structure alone shows that the file is sound. */
  isWhole?: (bytes: Buffer) => boolean;
}

async function decoderOf(bytes: Uint8Array, path: string): Promise<(Decoder & { name: string }) | undefined> {
  const format = imageFormatOf(bytes);
  // Many a file starts as a TGA does, so that one must be named as one too.
  if (!format || (format.name === 'TGA' && extensionOf(path) !== 'tga')) return undefined;
  return { name: format.name, ...((await import(`./formats/${format.extensions[0]}.ts`)) as Decoder) };
}

/** False when it takes decoding to tell. */
export async function isSurelyOpaque(bytes: Uint8Array, path: string): Promise<boolean> {
  return (await decoderOf(bytes, path))?.isOpaque?.(asBuffer(bytes)) ?? false;
}

/** False when it takes decoding to tell. */
export async function isSurelyWhole(bytes: Uint8Array, path: string): Promise<boolean> {
  return (await decoderOf(bytes, path))?.isWhole?.(asBuffer(bytes)) ?? false;
}

/** A cube map gives its first face, and what is brighter than white is clamped. */
export async function decodeImage(data: Uint8Array, path: string, meaning?: 'colour' | 'data'): Promise<Image> {
  return toImage((await decodeTexture(data, path)).faces[0], meaning);
}

export async function decodeTexture(bytes: Uint8Array, path: string): Promise<Texture> {
  const decoder = await decoderOf(bytes, path);
  if (bytes.length === 0) throw new InputError('the file is empty');
  if (!decoder) throw new InputError(`this is not an image that Drydock reads (${IMAGE_FORMAT_NAMES})`);
  try {
    const decoded = await decoder.decode(asBuffer(bytes));
    return 'faces' in decoded ? decoded : { faces: [decoded] };
  } catch (error) {
    if (hasKnownCause(error)) throw error;
    // Libraries say little else that a user can act on.
    const reason = /^Unsupported .*/.exec(messageOf(error))?.[0];
    throw new InputError(`this ${decoder.name} is damaged or cut short${reason ? ` (${reason})` : ''}`);
  }
}
