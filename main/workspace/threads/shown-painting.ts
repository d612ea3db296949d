import { crc32 } from 'node:zlib';
import { hasAlpha, type Image } from '../../../core/images/image.ts';
import { getOrInsert } from '../../../core/memoize.ts';
import type { Model } from '../../../core/model/model.ts';
import type { Painting } from '../../../core/paint/painting.ts';
import type { ImageHandle, Painted } from '../../../core/protocol.ts';
import { geometryOf } from '../../../pipeline/open/geometry.ts';
import type { Blobs } from '../session/state-store.ts';

/** A painting with its bytes, as the page will draw it. */
export interface ShownPainting extends Pick<Painting, 'unmatched' | 'warnings'> {
  painted: Painted;
  blobs: Blobs;
}

/** Keys go by content, so what a click leaves as it was is not sent to the GPU again. The `known` blobs are left out. */
export function shownPainting(
  { model, sources, coats, unmatched, warnings }: Painting,
  given: Model,
  known: string[] = [],
): ShownPainting {
  const [blobs, handles] = [new Map<string, Uint8Array>(), new Map<Image, ImageHandle>()];
  const handleOf = (image: Image): ImageHandle =>
    getOrInsert(handles, image, ({ width, height, pixels }) => {
      const key = `coat-${crc32(pixels)}-${width}-${height}`;
      blobs.set(key, pixels);
      return { key, width, height, channels: 4, hasAlpha: hasAlpha(image) };
    });
  const loaded = sources.map((_, at) => {
    const coat = coats.at(at);
    return coat ? { ...coat, mask: handleOf(coat.mask), base: coat.base && handleOf(coat.base) } : null;
  });
  // An effect may pick its materials by name, so a copy keeps that of its source.
  const materials = sources.map((source) => given.materials[source]);
  const reshaped =
    model.mesh === given.mesh && model.parts === given.parts ? undefined : geometryOf({ ...model, materials });
  if (reshaped) blobs.set(reshaped.geometry, reshaped.bytes);
  for (const key of known) blobs.delete(key);
  return { painted: { geometry: reshaped?.geometry, sources, coats: loaded }, blobs: [...blobs], unmatched, warnings };
}
