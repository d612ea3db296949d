import { createHash } from 'node:crypto';
import { join } from '../../core/files/paths.ts';
import type { Model } from '../../core/model/model.ts';
import { readCached, trimCache, writeCached } from '../files/cache-file.ts';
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
    trimCache('bakes', MOST_BYTES);
    writeCached(name, result);
    return result;
  };
}
