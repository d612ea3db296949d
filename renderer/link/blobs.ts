/** Beyond this, as with a mesh of millions of triangles, reading in place leaves the page with longer stalls. */
const MOST_IN_PLACE = 2 ** 25;

/** The workspace's bytes, by key. A key never stands for other bytes, so each is fetched once. */
export class BlobCache {
  private readonly fetched = new Map<string, Promise<Uint8Array>>();

  /** Rejects when the workspace has moved on from it. */
  get(key: string): Promise<Uint8Array> {
    const bytes = this.fetched.get(key) ?? fetchBlob(key);
    this.fetched.set(key, bytes);
    bytes.catch(() => this.fetched.delete(key));
    return bytes;
  }

  /** It forgets all others but the `nextKeys`, which it goes on to fetch. */
  async getOnly(keys: Iterable<string>, nextKeys: string[] = []): Promise<Map<string, Uint8Array>> {
    const kept = new Set([...keys, ...nextKeys]);
    for (const key of this.fetched.keys()) if (!kept.has(key)) this.fetched.delete(key);
    const blobs = await Promise.all([...keys].map(async (key) => [key, await this.get(key)] as const));
    for (const key of nextKeys) void this.get(key);
    return new Map(blobs);
  }
}

export async function fetchBlob(key: string): Promise<Uint8Array> {
  const response = await fetch(`blob/${key}`);
  if (!response.ok) throw new Error(`${key} is no longer on offer`);
  const length = response.headers.has('Content-Encoding') ? 0 : Number(response.headers.get('Content-Length'));
  const reader = length > 0 && length <= MOST_IN_PLACE && inPlaceReaderOf(response);
  if (!reader) return new Uint8Array(await response.arrayBuffer());
  // `arrayBuffer` gathers pieces and then joins them, which takes a large map twice as long.
  for (let [buffer, at] = [new ArrayBuffer(length), 0]; ;) {
    const { value, done } = await reader.read(new Uint8Array(buffer, at), { min: length - at });
    if (done) throw new Error(`${key} was cut short`);
    [buffer, at] = [value.buffer, at + value.length];
    if (at < length) continue;
    // Until its end is read, the request counts as under way.
    await reader.read(new Uint8Array(1));
    return new Uint8Array(buffer);
  }
}

/** Not every browser has one. */
function inPlaceReaderOf({ body }: Response): ReadableStreamBYOBReader | undefined {
  try {
    return body?.getReader({ mode: 'byob' });
  } catch {
    return undefined;
  }
}

/** Those of the model on show, which its viewport and its panels share. */
export const sceneBlobs = new BlobCache();
