import { InputError, messageOf } from '../../core/diagnostic.ts';
import type { ModelReader, ReadContext } from '../../core/formats/reader.ts';
import { buildModel } from '../../core/scene/build-model.ts';
import type { Scene } from '../../core/scene/scene.ts';

/** Libraries meet a damaged file with whatever error comes first. Here that becomes an InputError. */
export function sceneReader(
  kind: string,
  read: (bytes: Uint8Array, context: ReadContext) => Scene | Promise<Scene>,
): ModelReader {
  return async (bytes, context) => {
    if (bytes.length === 0) throw new InputError('the file is empty');
    try {
      return buildModel(await read(bytes, context), context.warn);
    } catch (error) {
      if (error instanceof InputError) throw error;
      const detail = messageOf(error).replace(/^THREE\.\w+: |\.$/g, '');
      throw new InputError(`this ${kind} file is damaged or cut short (${detail})`);
    }
  };
}
