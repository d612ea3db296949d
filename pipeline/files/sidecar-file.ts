import { basename, join } from 'pathe';
import { InputError } from '../../core/diagnostic.ts';
import type { FileSource } from '../../core/files/file-source.ts';
import { isInside } from '../../core/files/paths.ts';
import { searchBases } from '../../core/maps/file-search.ts';
import { isShape } from '../../core/model/shapes.ts';
import { LIMITS } from '../../core/limits.ts';
import type { Sidecar } from '../../core/recipe/sidecar.ts';
import { dropOf } from './drops.ts';

/** Archives and old tools change the case of names. */
const ENDINGS = ['.drydock.json', '.drydock.JSON', '.DRYDOCK.JSON'];

/** The file that is there, or else the one to write. */
export function sidecarPath(model: string, files: FileSource): string {
  return model + (ENDINGS.find((ending) => files.exists(model + ending)) ?? ENDINGS[0]);
}

/** Empty when the model has no saved settings. */
export async function readSidecar(model: string, files: FileSource): Promise<Sidecar> {
  const path = isShape(model) ? undefined : sidecarPath(model, files);
  if (path === undefined || !files.exists(path)) return { settings: {}, maps: [] };
  const { mapPaths, parseSidecar } = await import('../../core/recipe/sidecar.ts');
  const written = parseSidecar(files.read(path, LIMITS.textBytes), path);
  const drop = dropOf(model);
  const sidecar = drop === undefined ? written : mapPaths(written, (file) => within(drop, file));
  const stray = Object.values(sidecar.links ?? {}).find((file) => !isNear(model, file, files));
  if (stray !== undefined)
    throw new InputError(`"links" names ${stray}, which is outside the folders around the model`, { file: path });
  return sidecar;
}

/** A file that is named outside the drop is looked for in it, by its bare name. */
function within(drop: string, file: string): string {
  return isInside(drop, file) ? file : join(drop, basename(file));
}

/** Any bytes pass for a glTF buffer, so a saved link may reach no further than the model itself could. */
export function isNear(model: string, file: string, files: FileSource): boolean {
  return searchBases(model, files.home).some((base) =>
    files.exists(file) ? isInside(files.realPath(base), files.realPath(file)) : isInside(base, file),
  );
}
