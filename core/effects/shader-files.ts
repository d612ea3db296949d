import { InputError, type Place } from '../diagnostic.ts';
import type { FileSource } from '../files/file-source.ts';
import { memoize } from '../memoize.ts';
import type { SourceText } from '../shaders/program.ts';
import { decodeText } from '../text/text-file.ts';
import { EFFECT_LIMITS } from './limits.ts';
import { hasShaderExtension, isShaderText, notShaderText } from './shader-text.ts';

/** Reads the shaders that an effect names, each once. No other kind of file comes out of it, to be shown or quoted. */
export class ShaderFiles {
  constructor(private readonly files: FileSource) {}

  /** Undefined for what is no shader's text. A link is judged by the name of the file that it leads to. */
  readonly read = memoize((file: string): SourceText | undefined => {
    const text = decodeText(this.bytesOf(file));
    return isShaderText(this.files.realPath(file), text) ? { file, text } : undefined;
  });

  /** The first of these that is a shader. Undefined if there are no files, and an InputError if there are only others. */
  firstOf(candidates: Iterable<string>, asked: string, place?: Place): SourceText | undefined {
    let isAnyThere = false;
    for (const file of candidates) {
      const source = this.read(file);
      if (source) return source;
      isAnyThere = true;
    }
    if (isAnyThere) throw new InputError(notShaderText(asked), place);
    return undefined;
  }

  /** A search meets all sorts of files. One that cannot be read counts as empty, unless it is named like a shader. */
  bytesOf(file: string): Uint8Array {
    try {
      return this.files.read(file, EFFECT_LIMITS.fileBytes);
    } catch (error) {
      if (error instanceof InputError && !hasShaderExtension(file)) return new Uint8Array();
      throw error;
    }
  }
}
