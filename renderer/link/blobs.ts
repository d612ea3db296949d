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

  keepOnly(keys: ReadonlySet<string>): void {
    for (const key of this.fetched.keys()) if (!keys.has(key)) this.fetched.delete(key);
  }
}

export async function fetchBlob(key: string): Promise<Uint8Array> {
  const response = await fetch(`blob/${key}`);
  if (!response.ok) throw new Error(`${key} is no longer on offer`);
  return new Uint8Array(await response.arrayBuffer());
}

/** Those of the model on show, which its viewport and its panels share. */
export const sceneBlobs = new BlobCache();
