import { asWarning, errorOf, hasErrors, InputError, toDiagnostic, type Diagnostic } from '../../core/diagnostic.ts';
import { findDialect, hasEffectExtension, readEffects } from '../../core/effects/dialects.ts';
import type { Effect, EffectContext, EffectFile } from '../../core/effects/effect.ts';
import { EFFECT_LIMITS } from '../../core/effects/limits.ts';
import { forListing } from '../../core/effects/problems.ts';
import { isImagePath } from '../../core/images/image.ts';
import { noSuchName } from '../../core/suggest.ts';
import { DiskFiles, statOf } from '../files/disk-files.ts';
import { looksLikeModel } from './list-assets.ts';

/**
 * Those of the paths that are effects. Content decides where an extension is shared. A file that the user named counts
 * by its extension alone too, so that its fault is reported; one that was only met in a folder does not.
 */
export async function findEffects(paths: string[], wereMet = false): Promise<string[]> {
  const isEffect = async (path: string): Promise<boolean> => {
    const [stats, isClaimed] = [statOf(path), hasEffectExtension(path)];
    if (!stats?.isFile() || isImagePath(path) || (!isClaimed && stats.size > EFFECT_LIMITS.fileBytes.most))
      return false;
    if (!isClaimed && looksLikeModel(path)) return false;
    const dialect = await findDialect(path, new DiskFiles()).catch(() => undefined);
    return dialect !== undefined || (isClaimed && !wereMet && !looksLikeModel(path));
  };
  const verdicts = await Promise.all(paths.map(isEffect));
  return paths.filter((_, at) => verdicts[at]);
}

const failureOf =
  (file: string) =>
  (error: unknown): EffectFile => ({ effects: [], diagnostics: forListing([toDiagnostic(error, file)], file) });

/** It never rejects for a fault in the user's files. */
export async function openEffects(context: EffectContext): Promise<EffectFile> {
  const { file } = context;
  const { effects, names, diagnostics } = await readEffects(context).catch(failureOf(file));
  const isSilentlyEmpty = effects.length === 0 && !hasErrors(diagnostics);
  return {
    effects,
    names,
    diagnostics: isSilentlyEmpty
      ? [...diagnostics, toDiagnostic(new InputError('the file holds no effect'), file)]
      : diagnostics,
  };
}

/** An OGRE mesh's materials are effects too. */
export const hasOwnEffect = (format: string | undefined): boolean => format === 'mesh' || format === 'mesh.xml';

export async function openMeshEffects(materials: string[], context: EffectContext): Promise<EffectFile> {
  return import('../../core/effects/ogre/mesh-materials.ts')
    .then(({ readMeshMaterials }) => readMeshMaterials(materials, context))
    .catch(failureOf(context.file));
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
