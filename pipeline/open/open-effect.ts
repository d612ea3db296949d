import { asWarning, errorOf, hasErrors, toDiagnostic, type Diagnostic } from '../../core/diagnostic.ts';
import { findDialect, hasEffectExtension, LAYERS, readEffects } from '../../core/effects/dialects.ts';
import type { Effect, EffectContext, EffectFile } from '../../core/effects/effect.ts';
import { EFFECT_LIMITS } from '../../core/effects/limits.ts';
import { forListing } from '../../core/effects/problems.ts';
import { isImagePath } from '../../core/images/image.ts';
import { noSuchName } from '../../core/suggest.ts';
import { DiskFiles, statOf } from '../files/disk-files.ts';
import { looksLikeModel } from './list-assets.ts';
import { InstallationError } from '../../core/installation-error.ts';

/**
 * Those of the paths that are effects, each before any that it could use. Content decides where an extension is shared.
 * A file that the user named counts by its extension alone too, so that its fault is reported; one that was only met in
 * a folder does not.
 */
export async function findEffects(paths: string[], wereMet = false): Promise<string[]> {
  const layerOf = async (path: string): Promise<number | undefined> => {
    const [stats, isClaimed, files] = [statOf(path), hasEffectExtension(path), new DiskFiles()];
    if (!stats?.isFile() || isImagePath(path) || (!isClaimed && stats.size > EFFECT_LIMITS.fileBytes.most))
      return undefined;
    if (!isClaimed && looksLikeModel(path)) return undefined;
    const dialect = await findDialect(path, files).catch((error: unknown) => void failureOf(error, path));
    if (dialect) return (await dialect.layerOf?.(path, files)) ?? LAYERS.effect;
    return isClaimed && !wereMet && !looksLikeModel(path) ? LAYERS.unknown : undefined;
  };
  const layers = await Promise.all(paths.map(layerOf));
  return Object.values(LAYERS).flatMap((layer) => paths.filter((_, at) => layers[at] === layer));
}

/** A fault that ends the reading is a failure of every part. */
function failureOf(error: unknown, file: string): EffectFile {
  if (error instanceof InstallationError) throw error;
  const diagnostics = forListing([toDiagnostic(error, file)], file);
  return { effects: [], failures: [{ path: [], diagnostics }], diagnostics };
}

/** It never rejects for a fault in the user's files. */
export async function openEffects(context: EffectContext): Promise<EffectFile> {
  const { file } = context;
  const opened = await readEffects(context).catch((error: unknown) => failureOf(error, file));
  if (opened.effects.length > 0 || hasErrors(opened.diagnostics)) return opened;
  return { ...opened, diagnostics: [...opened.diagnostics, errorOf('the file holds no effect', { file })] };
}

/** An OGRE mesh's materials are effects too. */
export const hasOwnEffect = (format: string | undefined): boolean => format === 'mesh' || format === 'mesh.xml';

export async function openMeshEffects(materials: string[], context: EffectContext): Promise<EffectFile> {
  return import('../../core/effects/ogre/mesh-materials.ts')
    .then(({ readMeshMaterials }) => readMeshMaterials(materials, context))
    .catch((error: unknown) => failureOf(error, context.file));
}

/** The named effect, or the first that can be drawn. The errors of a file's other effects are then only warnings. */
export function pickEffect(
  { effects, diagnostics }: EffectFile,
  file: string,
  name: string | undefined,
): { effect?: Effect; diagnostics: Diagnostic[] } {
  const effect = name === undefined ? effects.at(0) : effects.find((each) => each.name === name);
  if (effect) return { effect, diagnostics: diagnostics.map(asWarning) };
  if (effects.length === 0) return { diagnostics };
  const names = effects.map((each) => each.name);
  const message = noSuchName('effect', name ?? '', 'file', names);
  return { diagnostics: [errorOf(message, { file }), ...diagnostics] };
}
