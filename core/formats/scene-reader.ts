import type { Asset } from '../asset/asset.ts';
import { InputError, messageOf } from '../diagnostic.ts';
import { hasKnownCause } from '../installation-error.ts';
import type { ModelReader, ReadContext } from './reader.ts';

/** For a `catch` around work on a file's contents. */
export function blameFile(error: unknown): never {
  if (hasKnownCause(error)) throw error;
  throw new InputError(`Drydock failed on this file, which may be damaged (${messageOf(error)})`);
}

/** The reader of a format that keeps a tree of nodes. */
export function sceneReader(read: (bytes: Uint8Array, context: ReadContext) => Asset | Promise<Asset>): ModelReader {
  return async (bytes, context) => {
    if (bytes.length === 0) throw new InputError('the file is empty');
    try {
      return await read(bytes, context);
    } catch (error) {
      return blameFile(error);
    }
  };
}
