import type { FileSource } from '../../core/files/file-source.ts';
import type { Image } from '../../core/images/image.ts';
import type { MapRef, Slot } from '../../core/model/material.ts';
import { imageRequestFor, loadImage } from '../jobs/load-image.ts';

/** Undefined for a map that was not found. Rejects for one that cannot be read. */
export type MapDecoder = (slot: Slot, map: MapRef) => Promise<Image | undefined>;

/** Decodes each image once, and gives the same object for it each time. */
export function createMapDecoder(files: FileSource): MapDecoder {
  const known = new Map<string | Uint8Array, Map<number | undefined, Promise<Image>>>();
  return async (slot, map) => {
    const request = imageRequestFor(slot, map);
    if (!request) return undefined;
    const key = request.embedded?.bytes ?? request.path;
    const byScale = known.get(key) ?? new Map<number | undefined, Promise<Image>>();
    const image = byScale.get(request.bumpScale) ?? loadImage(request, files);
    known.set(key, byScale.set(request.bumpScale, image));
    return image;
  };
}
