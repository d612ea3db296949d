import { createHash } from 'node:crypto';
import { rmSync } from 'node:fs';
import { join } from '../../core/files/paths.ts';
import type { Model } from '../../core/model/model.ts';
import { readCached, writeCached } from '../files/cache-file.ts';
import { DiskFiles, statOf } from '../files/disk-files.ts';
import { cachePath } from '../files/places.ts';
import { geometryOf } from '../open/geometry.ts';

const MOST_BYTES = 1e9;

/** Gives what `make` would, from the user's cache if this geometry has met these inputs before. */
export function cacheFor(model: Model): <Result>(inputs: unknown, make: () => Promise<Result>) => Promise<Result> {
  const geometry = createHash('sha256').update(geometryOf(model).bytes);
  return async (inputs, make) => {
    const hash = geometry.copy();
    const text = JSON.stringify(inputs, (_, part: unknown) =>
      ArrayBuffer.isView(part) ? hash.update(part as Uint8Array) && part.byteLength : part,
    );
    const name = join('bakes', hash.update(text).digest('hex'));
    const known = readCached<Awaited<ReturnType<typeof make>>>(name);
    if (known) return known;
    const result = await make();
    dropOldest();
    writeCached(name, result);
    return result;
  };
}

function dropOldest(): void {
  const paths = new DiskFiles().list(cachePath('bakes')).map(({ name }) => cachePath(join('bakes', name)));
  const files = paths.map((path) => ({ path, stats: statOf(path) }));
  let bytes = 0;
  for (const { path, stats } of files.sort((a, b) => (b.stats?.mtimeMs ?? 0) - (a.stats?.mtimeMs ?? 0)))
    if ((bytes += stats?.size ?? 0) > MOST_BYTES) rmSync(path, { force: true });
}
