import { crc32 } from 'node:zlib';
import type { Diagnostic } from '../../../core/diagnostic.ts';
import type { ImageHandle } from '../../../core/protocol.ts';
import type { Dependencies } from '../../../pipeline/files/disk-files.ts';
import type { ImageRequest } from '../../../pipeline/images/load-image.ts';
import type { Reading } from './reading.ts';
import type { Blobs } from './state-store.ts';
import type { LoadedImage } from '../threads/shown-image.ts';

export interface HeldImage {
  handle: ImageHandle;
  bytes: Uint8Array;
}

interface CachedImage {
  /** The last good picture, which outlives a broken save. */
  image?: HeldImage;
  error?: Diagnostic;
  dependencies: Dependencies;
}

const checksums = new WeakMap<Uint8Array, number>();
let nextKey = 0;

export function withHandle({ bytes, ...details }: LoadedImage): HeldImage {
  return { handle: { ...details, key: `image-${nextKey++}` }, bytes };
}

export const blobOf = ({ handle, bytes }: HeldImage): Blobs[number] => [handle.key, bytes];

/** Decoded images. Only those whose files changed are decoded again, and those no longer asked for are dropped. */
export class ImageCache {
  private entries = new Map<string, CachedImage>();

  /** One result for each request. */
  async update(requests: ImageRequest[], reading: Reading): Promise<CachedImage[]> {
    const keys = requests.map(keyOf);
    const entries = new Map(this.entries);
    const due = [...new Map(keys.map((key, at) => [key, requests[at]]))].filter(([key]) => {
      const old = entries.get(key);
      return !old || reading.isStale(old.dependencies);
    });
    let done = 0;
    if (due.length > 0) reading.loading = { file: due[0][1].path, step: 'Decoding maps', share: 0 };
    const loads = due.map(async ([key, request]) => {
      const { value, error, dependencies } = await reading.run('loadImage', request, request.path);
      if (value) reading.noteRead(request.path);
      reading.loading = { file: request.path, step: 'Decoding maps', share: ++done / due.length };
      entries.set(key, { image: value ? withHandle(value) : entries.get(key)?.image, error, dependencies });
    });
    await Promise.all(loads);
    const images = keys.flatMap((key) => entries.get(key) ?? []);
    this.entries = new Map(keys.map((key, at) => [key, images[at]]));
    return images;
  }

  get all(): CachedImage[] {
    return [...this.entries.values()];
  }

  get blobs(): Blobs {
    return this.all.flatMap(({ image }) => image ?? []).map(blobOf);
  }
}

/** An embedded image is known by its content, which is summed once and not in every round. */
function keyOf({ embedded, ...how }: ImageRequest): string {
  if (embedded && !checksums.has(embedded.bytes)) checksums.set(embedded.bytes, crc32(embedded.bytes));
  return JSON.stringify([how, embedded && checksums.get(embedded.bytes)]);
}
