import { setImmediate } from 'node:timers/promises';
import type { Pruner } from '../../../core/formats/gltf/amend/prune.ts';
import type { Gltf } from '../../../core/formats/gltf/gltf.ts';
import type { RecipeSettings } from '../../../core/recipe/settings.ts';
import { changesTextures } from '../../../core/recipe/texture-settings.ts';
import type { Report } from '../../textures/shrink-maps.ts';

export interface Shrinking extends Report {
  /** Finished but for its layout: painted, in the engine's space, and with every image inside. */
  gltf: Gltf;
  pruner: Pruner;
  settings: RecipeSettings;
}

const TURN_MS = 3;

/** The last step of both GLB writers. It amends the glTF in place. */
export async function shrinkGltf(shrinking: Shrinking): Promise<void> {
  // Images are encoded on other threads, so they start first, and the geometry is done meanwhile.
  const { gltf, settings, notes } = shrinking;
  const images = changesTextures(settings) ? await import('./shrink-images.ts') : undefined;
  const [, said] = await Promise.all([images?.shrinkImages(shrinking), settings.compress ? shrinkGeometry(gltf) : []]);
  // Which of the two ends first must not show in the result.
  notes.push(...said);
  gltf.json.extensionsUsed?.sort();
  gltf.json.extensionsRequired?.sort();
}

async function shrinkGeometry(gltf: Gltf): Promise<string[]> {
  const { compressGeometry, loadEncoder } = await import('../../../core/formats/gltf/compress/compress.ts');
  await loadEncoder();
  // An image needs this thread between its decoding and its encoding, and another core would wait for that.
  const work = compressGeometry(gltf);
  for (let pausedAt = 0; ;) {
    if (performance.now() - pausedAt > TURN_MS) {
      await setImmediate();
      pausedAt = performance.now();
    }
    const step = work.next();
    if (step.done) return step.value;
  }
}
