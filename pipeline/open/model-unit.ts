import { InputError, toDiagnostic } from '../../core/diagnostic.ts';
import type { FileSource } from '../../core/files/file-source.ts';
import { extensionOf } from '../../core/files/paths.ts';
import { read3dsUnit } from '../../core/formats/3ds/unit.ts';
import { readFbxUnit } from '../../core/formats/fbx/unit.ts';
import { LIMITS } from '../../core/limits.ts';
import type { Places } from '../../core/recipe/saved-form.ts';

/** The formats that kept their own unit up to version 1 of the recipe, and now arrive in metres. */
const UNIT_READERS = new Map([
  ['fbx', readFbxUnit],
  ['3ds', read3dsUnit],
]);

export function formerUnitOf(model: string, files: FileSource): Places['formerUnit'] {
  const readUnit = UNIT_READERS.get(extensionOf(model));
  if (!readUnit) return undefined;
  return () => {
    try {
      return readUnit(files.read(model, LIMITS.binaryBytes), model);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const { message, file, line, column } = toDiagnostic(error, model);
      throw new InputError(message, { file, line, column });
    }
  };
}
