import { InputError, messageOf } from '../../core/diagnostic.ts';
import type { FileSource } from '../../core/files/file-source.ts';
import { bumpToNormals, isGrey } from '../../core/images/bump.ts';
import type { Image } from '../../core/images/image.ts';
import { LIMITS } from '../../core/limits.ts';
import type { MapRef, Slot } from '../../core/model/material.ts';
import { decodeImage } from '../images/decode-image.ts';

export interface ImageRequest {
  /** For an embedded image, the `.bin` that holds it. */
  path: string;
  embedded?: { name: string; bytes: Uint8Array };
  /** Set for the normal slot, where a grey image is a height map. */
  bumpScale?: number;
}

export function imageRequestFor(slot: Slot, { asked, found, embedded, bumpScale }: MapRef): ImageRequest | undefined {
  if (found === null) return undefined;
  return {
    path: found,
    embedded: embedded && { name: asked, bytes: embedded },
    bumpScale: slot === 'normal' ? bumpScale : undefined,
  };
}

export async function loadImage({ path, embedded, bumpScale }: ImageRequest, files: FileSource): Promise<Image> {
  const bytes = embedded?.bytes ?? files.read(path, LIMITS.binaryBytes);
  const image = await decodeImage(bytes, embedded?.name ?? path).catch((error: unknown) => {
    throw new InputError(`${embedded ? `its map "${embedded.name}": ` : ''}${messageOf(error)}`, { file: path });
  });
  return bumpScale !== undefined && isGrey(image) ? bumpToNormals(image, bumpScale) : image;
}
