import { blobKeysOf, type Content } from '../../core/content.ts';
import type { BlobCache } from '../link/blobs.ts';
import type { Blobs } from '../../runtime/textures.ts';

/** Content with all its bytes, so it can be shown again after the workspace has moved on. */
export type FetchedContent = Content & { blobs: Blobs };

export async function fetchContent(
  content: Content,
  cache: BlobCache,
  nextKeys: string[] = [],
): Promise<FetchedContent> {
  const keys = blobKeysOf(content);
  cache.keepOnly(new Set([...keys, ...nextKeys]));
  const blobs = new Map(await Promise.all([...keys].map(async (key) => [key, await cache.get(key)] as const)));
  for (const key of nextKeys) void cache.get(key);
  return { ...content, blobs };
}
