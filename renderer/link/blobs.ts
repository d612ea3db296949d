const fetched = new Map<string, Promise<Uint8Array>>();

/** A key never stands for other bytes, so each is fetched once. Rejects when the workspace has moved on from it. */
export function fetchBlob(key: string): Promise<Uint8Array> {
  const bytes = fetched.get(key) ?? download(key);
  fetched.set(key, bytes);
  return bytes;
}

export function forgetBlobsBut(keys: ReadonlySet<string>): void {
  for (const key of fetched.keys()) if (!keys.has(key)) fetched.delete(key);
}

async function download(key: string): Promise<Uint8Array> {
  try {
    const response = await fetch(`blob/${key}`);
    if (!response.ok) throw new Error(`${key} is no longer on offer`);
    return new Uint8Array(await response.arrayBuffer());
  } catch (error) {
    fetched.delete(key);
    throw error;
  }
}
