import { blobKeysOf, type Content } from '../../core/content.ts';
import type { BlobCache } from '../link/blobs.ts';
import type { Blobs } from '../../runtime/textures.ts';

/** Content with all its bytes, so it can be shown again after the workspace has moved on. */
export type FetchedContent = Content & { blobs: Blobs };

export async function fetchContent(content: Content, cache: BlobCache, nextKeys?: string[]): Promise<FetchedContent> {
  return { ...content, blobs: await cache.getOnly(blobKeysOf(content), nextKeys) };
}
