import { InputError, messageOf } from '../diagnostic.ts';
import type { ModelReader, ReadContext } from './reader.ts';
import { buildModel } from '../asset/build-model.ts';
import type { Asset } from '../asset/asset.ts';
import { hasKnownCause } from '../installation-error.ts';

/** The reader of a format that keeps a tree of nodes. */
export function sceneReader(read: (bytes: Uint8Array, context: ReadContext) => Asset | Promise<Asset>): ModelReader {
  return async (bytes, context) => {
    if (bytes.length === 0) throw new InputError('the file is empty');
    try {
      return buildModel(await read(bytes, context), context.warn);
    } catch (error) {
      if (hasKnownCause(error)) throw error;
      throw new InputError(`Drydock failed on this file, which may be damaged (${messageOf(error)})`);
    }
  };
}
