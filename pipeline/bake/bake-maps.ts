import { atRest } from '../../core/animation/pose-mesh.ts';
import type { BakeSubject, Coverage } from '../../core/bake/subject.ts';
import type { BakeSettings } from '../../core/recipe/bake-settings.ts';
import { startBaker, type BakeControl, type Baker, type OcclusionMap } from './baker.ts';
import { encodeOcclusionPng } from './occlusion-png.ts';
import type { ExportRequest } from '../export/export-request.ts';

export type BakedMap = OcclusionMap & Pick<Coverage, 'material'>;

export interface Bake {
  maps: BakedMap[];
  warnings: string[];
}

export interface BakeMapsControl extends BakeControl {
  threads?: number;
  /** One that was started early, for the first map. */
  baker?: Baker;
}

/** Bakes a map for each coverage, with one run of progress over them all. A rig is baked as it is shown. */
export async function bakeMaps(
  subject: BakeSubject,
  coverages: Coverage[],
  settings: BakeSettings,
  control: BakeMapsControl,
): Promise<Bake> {
  const model = atRest(subject.model);
  const maps: BakedMap[] = [];
  for (const coverage of coverages) {
    const baker = (maps.length === 0 && control.baker) || startBaker(control.threads);
    const onProgress = (share: number): void => control.onProgress?.((maps.length + share) / coverages.length);
    const map = await baker.bake({ ...subject, ...coverage, model }, settings, { ...control, onProgress });
    maps.push({ ...map, material: coverage.material });
  }
  return { maps, warnings: [...new Set(maps.flatMap((map) => map.warnings))] };
}

export function encodeMaps(maps: BakedMap[], strength: number): Promise<ExportRequest['occlusion']> {
  return Promise.all(
    maps.map(async (map) => ({
      png: await encodeOcclusionPng(map, strength),
      uvSet: map.uvSet,
      material: map.material,
    })),
  );
}
