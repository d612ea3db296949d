import { BAKE_KINDS } from '../../core/bake/kinds.ts';
import { warning, type Diagnostic } from '../../core/diagnostic.ts';
import { dirname, join, stemOf } from '../../core/files/paths.ts';
import { spellForFile } from '../../core/maps/mask-names.ts';
import { getOrInsert } from '../../core/memoize.ts';
import type { Material } from '../../core/model/material.ts';
import { modelNameOf } from '../../core/model/shapes.ts';
import { NO_FILE } from '../../core/recipe/bake-settings.ts';
import { withSettings } from '../../core/recipe/recipe.ts';
import type { BakedImage } from '../export/export-request.ts';
import { noteOpened, writeImages, type ImageJob, type WrittenImages } from '../export/image-job.ts';
import { DiskFiles } from '../files/disk-files.ts';
import { openModel, requestOf } from '../open/open-model.ts';
import { bakeModel, type BakeOptions } from './bake-model.ts';
import { startBaker, type BakeControl } from './baker.ts';
import { encodeMaps } from './encode-maps.ts';
import { mentionHighModel } from './find-high.ts';

export type BakeJob = ImageJob & { bake?: BakeOptions };

/** Bakes on the model's own UVs, and writes all the maps or none. `diagnostics` is filled even when it throws. */
export async function bakeOne(
  job: BakeJob,
  control: Pick<BakeControl, 'signal' | 'onProgress'>,
  diagnostics: Diagnostic[] = [],
): Promise<WrittenImages & { uvSet: number }> {
  const { input, recipe, output, isFolder } = job;
  const { settings } = recipe;
  const baker = startBaker(job.bake?.threads);
  try {
    const files = new DiskFiles();
    // Only an export needs its materials and meshes split for the bake.
    const opened = await openModel(requestOf({ ...job, recipe: withSettings(job.recipe, { ao: false }) }), files);
    noteOpened(job, opened, files, diagnostics);
    const how = { ...job.bake, ...control, baker, keepsUvs: true, isPure: true };
    const bake = await bakeModel(opened.model, settings, files, how);
    diagnostics.push(...bake.warnings.map((message) => warning(message, { file: input.path })));

    const images = await encodeMaps(bake, settings.strength);
    const paths = pathsFor(images, bake.model.materials, job);
    const outputs = images.map(({ png }, at) => ({
      path: paths[at],
      data: png,
      isNamed: !isFolder && paths[at] === output,
    }));
    control.signal?.throwIfAborted();
    const written = await writeImages(outputs, job, files);
    const notes = settings.high === NO_FILE ? mentionHighModel(input.path, files) : [];
    return { written, uvSet: images[0].uvSet, diagnostics, notes };
  } finally {
    baker.close();
  }
}

/** `ship_hull_ao.1001.png` in a folder, or `ao.hull.1001.png` for `ao.png`, with only the parts that tell maps apart. */
function pathsFor(images: BakedImage[], materials: Material[], { input, output, isFolder }: BakeJob): string[] {
  // A material that was split by tile keeps one name. Two that a disk would not tell apart get numbers.
  const taken = new Map<string, number>();
  const labels = new Map<string, string>();
  const labelOf = ({ material, udim }: BakedImage): string => {
    if (material === undefined) return '';
    const key = `${material} ${udim}`;
    const name = spellForFile(materials[material].name) || 'material';
    const claim = `${name.toLowerCase()} ${udim}`;
    return getOrInsert(labels, key, () => {
      const count = (taken.get(claim) ?? 0) + 1;
      taken.set(claim, count);
      return count > 1 ? `${name}-${count}` : name;
    });
  };
  const hasSeveral = new Set(images.map(labelOf)).size > 1;
  return images.map((image) => {
    const label = hasSeveral ? labelOf(image) : '';
    const ending = `${image.udim ? `.${image.udim}` : ''}.png`;
    const parts = [modelNameOf(input.path), label, BAKE_KINDS[image.kind].suffix];
    if (isFolder) return join(output, parts.filter(Boolean).join('_') + ending);
    if (!label && image.udim === undefined) return output;
    return join(dirname(output), [stemOf(output), label].filter(Boolean).join('.') + ending);
  });
}
