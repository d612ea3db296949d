import type { FileSource } from '../../core/files/file-source.ts';
import type { Level } from '../../core/model/levels.ts';
import type { Model } from '../../core/model/model.ts';
import { NO_FILE } from '../../core/recipe/bake-settings.ts';
import type { RecipeSettings } from '../../core/recipe/settings.ts';
import type { Bake, BakeOptions } from '../bake/bake-model.ts';
import type { BakeControl } from '../bake/baker.ts';
import type { BakedImage } from '../export/export-request.ts';
import { DiskFiles } from '../files/disk-files.ts';
import type { GltfSource } from '../open/open-model.ts';
import { describeBake } from './describe-bake.ts';

export interface BakeStep {
  bake?: Bake;
  images: BakedImage[];
  /** Simplifying makes a new one. */
  gltf?: GltfSource;
  /** With `triangles`. */
  level?: Omit<Level, 'file'>;
  notes: string[];
  warnings: string[];
}

/** Simplifies and bakes, as far as the settings ask for either. */
export async function bakeForExport(
  { path, ...request }: { path: string; model: Model; gltf?: GltfSource; output: string },
  settings: RecipeSettings,
  files: FileSource,
  control: BakeOptions & BakeControl,
): Promise<BakeStep> {
  const { triangles } = settings;
  const { baked, ...simplified } =
    triangles === 'none'
      ? { baked: undefined, gltf: request.gltf, notes: [], warnings: [] }
      : await (
          await import('../simplify/simplify-model.ts')
        ).simplifyModel({ ...request, triangles }, settings, files, control);
  if (!baked && !settings.ao) return { ...simplified, images: [] };

  const bake =
    baked?.bake ?? (await (await import('../bake/bake-model.ts')).bakeModel(request.model, settings, files, control));
  const images = baked?.images ?? (await (await import('../bake/encode-maps.ts')).encodeMaps(bake, settings.strength));
  const { notes, warnings } = describeBake(bake, settings);
  if (!baked && settings.high === NO_FILE)
    notes.push(...(await import('../bake/find-high.ts')).mentionHighModel(path, new DiskFiles()));
  return {
    ...simplified,
    bake,
    images,
    notes: [...simplified.notes, ...notes],
    warnings: [...simplified.warnings, ...warnings],
  };
}
