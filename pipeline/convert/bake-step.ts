import type { FileSource } from '../../core/files/file-source.ts';
import type { Model } from '../../core/model/model.ts';
import { NO_FILE } from '../../core/recipe/bake-settings.ts';
import type { RecipeSettings } from '../../core/recipe/settings.ts';
import { bakeModel, type Bake, type BakeOptions } from '../bake/bake-model.ts';
import type { BakeControl } from '../bake/baker.ts';
import { encodeMaps } from '../bake/encode-maps.ts';
import { mentionHighModel } from '../bake/find-high.ts';
import type { BakedImage } from '../export/export-request.ts';
import { DiskFiles } from '../files/disk-files.ts';
import type { GltfSource } from '../open/open-model.ts';
import type { SimplifiedModel } from '../simplify/simplify-model.ts';

export interface BakeStep extends Omit<SimplifiedModel, 'baked'> {
  bake?: Bake;
  images: BakedImage[];
  /** The bake's model has fewer triangles than the source, and UVs of its own. */
  isSimplified?: boolean;
}

/** Simplifies and bakes, as far as the settings ask for either. */
export async function bakeForExport(
  { path, ...request }: { path: string; model: Model; gltf?: GltfSource; output: string },
  settings: RecipeSettings,
  files: FileSource,
  control: BakeOptions & BakeControl,
): Promise<BakeStep> {
  const { triangles } = settings;
  let result: SimplifiedModel = { gltf: request.gltf, notes: [], warnings: [] };
  if (triangles !== 'none') {
    const { simplifyModel } = await import('../simplify/simplify-model.ts');
    result = await simplifyModel({ ...request, triangles }, settings, files, control);
  }
  const { baked, ...simplified } = result;
  if (!baked && !settings.ao) return { ...simplified, images: [] };

  const bake = baked?.bake ?? (await bakeModel(request.model, settings, files, control));
  const images = baked?.images ?? (await encodeMaps(bake, settings.strength));
  const { notes, warnings } = simplified;
  if (bake.unwrapReason) {
    const [{ uvSet }] = bake.maps;
    const what = String(settings.kinds) === 'ao' ? 'AO map' : 'baked maps';
    notes.push(`Unwrapped UV set ${uvSet} for the ${what}, because ${bake.unwrapReason}.`);
    const rank = uvSet === 2 ? 'third' : `number ${uvSet + 1}`;
    if (uvSet > 1) warnings.push(`the new UV set is the model's ${rank}, and some engines read only the first two`);
  }
  if (bake.maps.some((map) => map.hasAuthored))
    notes.push("Kept the model's own AO wherever it is darker than the bake.");
  if (!baked && settings.high === NO_FILE) notes.push(...mentionHighModel(path, new DiskFiles()));
  return {
    ...simplified,
    bake,
    images,
    isSimplified: baked !== undefined,
    notes,
    warnings: [...warnings, ...bake.warnings],
  };
}
