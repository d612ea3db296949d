import { finishGlb } from '../../../core/formats/gltf/amend/finish.ts';
import { listLevels } from '../../../core/formats/gltf/amend/list-levels.ts';
import { Pruner } from '../../../core/formats/gltf/amend/prune.ts';
import { openContainer } from '../../../core/formats/gltf/container.ts';
import { Gltf } from '../../../core/formats/gltf/gltf.ts';
import { liveryOf } from '../../../core/formats/gltf/livery-extension.ts';
import { wantsShrinking } from '../../../core/recipe/export-settings.ts';
import type { RecipeSettings } from '../../../core/recipe/settings.ts';
import { wantedLevelsOf, wantsLevels } from '../../../core/recipe/simplify-settings.ts';
import { GLB_STAMP, withMark } from '../../files/marks.ts';
import type { Exported } from '../export-request.ts';
import type { MapImages } from '../map-images.ts';

const LEVELS_BY_NAME =
  'The levels lie together, for an engine that goes by their names. For three.js, which would draw them all, use MSFT_lod (--msft-lod).';

/** The end of both GLB writers: adds the levels of detail to a painted glTF, shrinks it, and lays it out. */
export async function finishExport(
  gltf: Gltf,
  pruner: Pruner,
  settings: RecipeSettings,
  warnings: Set<string>,
): Promise<Exported> {
  const levels = wantsLevels(settings)
    ? await (await import('../../../core/formats/gltf/amend/add-levels.ts')).addLevels(gltf, wantedLevelsOf(settings))
    : undefined;
  if (settings.msftLod) listLevels(gltf);
  const notes = levels && !settings.msftLod ? [LEVELS_BY_NAME] : [];
  if (wantsShrinking(settings))
    await (await import('../shrink/shrink-gltf.ts')).shrinkGltf({ gltf, pruner, settings, warnings, notes });
  const bytes = withMark('glb', await finishGlb(gltf, pruner, GLB_STAMP));
  return { bytes, embeddedMaps: gltf.json.images?.length ?? 0, warnings: [...warnings], notes, levels };
}

/** Paints and finishes a plain GLB that was just written from a flat model. */
export async function amendWritten(
  plain: Uint8Array,
  settings: RecipeSettings,
  images: MapImages,
  warnings: Set<string>,
): Promise<Exported> {
  const { json, body = new Uint8Array(), longIntegers } = openContainer(plain, '');
  const gltf = new Gltf(json, [body], longIntegers);
  const pruner = new Pruner(gltf);
  if (json.materials?.some(liveryOf))
    await (await import('./paint-gltf.ts')).paintGltf(gltf, -1, settings, images, warnings);
  return finishExport(gltf, pruner, settings, warnings);
}
