import CRC32 from 'crc-32';
import { basename } from 'pathe';
import type { Diagnostic } from '../../core/diagnostic.ts';
import type { ImageHandle } from '../../core/protocol.ts';
import type { Dependencies } from '../files/disk-files.ts';
import type { ImageRequest } from '../jobs/load-image.ts';
import type { Pass } from './pass.ts';
import type { LoadedImage } from './tasks.ts';

export interface CachedImage {
  /** The last good picture, which outlives a broken save. */
  image?: { handle: ImageHandle; bytes: Uint8Array };
  error?: Diagnostic;
  dependencies: Dependencies;
}

let nextKey = 0;

export function withHandle({ bytes, ...details }: LoadedImage): { handle: ImageHandle; bytes: Uint8Array } {
  return { handle: { ...details, key: `image-${nextKey++}` }, bytes };
}

/** Decoded images. Only those whose files changed are decoded again, and those no longer asked for are dropped. */
export class ImageCache {
  private entries = new Map<string, CachedImage>();

  /** One result for each request. */
  async update(requests: ImageRequest[], pass: Pass): Promise<CachedImage[]> {
    const loads = new Map<string, Promise<CachedImage>>();
    const keys = requests.map((request) => {
      const key = JSON.stringify([
        request.path,
        request.bumpScale,
        request.isLayered,
        request.embedded && CRC32.buf(request.embedded.bytes),
      ]);
      if (!loads.has(key)) loads.set(key, this.load(request, this.entries.get(key), pass));
      return key;
    });
    const loaded = await Promise.all(loads.values());
    this.entries = new Map([...loads.keys()].map((key, index) => [key, loaded[index]]));
    return keys.flatMap((key) => this.entries.get(key) ?? []);
  }

  get all(): CachedImage[] {
    return [...this.entries.values()];
  }

  get blobs(): [string, Uint8Array][] {
    return this.all.flatMap(({ image }): [string, Uint8Array][] => (image ? [[image.handle.key, image.bytes]] : []));
  }

  private async load(request: ImageRequest, old: CachedImage | undefined, pass: Pass): Promise<CachedImage> {
    if (old && !pass.isStale(old.dependencies)) return old;
    const { value, error, dependencies } = await pass.run('loadImage', request, request.path);
    if (value) pass.filesRead.add(basename(request.path));
    return { image: value ? withHandle(value) : old?.image, error, dependencies };
  }
}
