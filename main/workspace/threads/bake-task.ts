import { planBake } from '../../../core/bake/plan.ts';
import type { Coverage } from '../../../core/bake/subject.ts';
import type { FileSource } from '../../../core/files/file-source.ts';
import { viewBin } from '../../../core/formats/bin/view-bin.ts';
import type { Material } from '../../../core/model/material.ts';
import { DEFAULT_SETTINGS, type Settings } from '../../../core/recipe/settings.ts';
import { bakeMaps, type Bake, type BakedMap } from '../../../pipeline/bake/bake-maps.ts';
import { loadMasks } from '../../../pipeline/bake/load-masks.ts';
import type { TaskControl } from './task.ts';

export interface LiveBakeJob {
  path: string;
  geometry: Uint8Array;
  materials: Material[];
  coverages: Coverage[];
  settings: Settings;
}

export type BakeNews = { share: number } | { draft: BakedMap[] };

/** A draft is made only when the final map is at least twice its size. */
const DRAFTS = [
  { size: 96, rays: 32, margin: 2 },
  { size: 1024, rays: 128, margin: 8 },
];
/** Below this, starting more threads takes longer than the first draft. */
const FEW_TRIANGLES = 20_000;

/** A draft that nobody sees, which leaves this thread's kernels compiled for the first real one. */
export async function rehearse(geometry: Uint8Array): Promise<void> {
  const model = viewBin(geometry);
  const { coverages, unwrapReason } = planBake(model);
  if (!unwrapReason)
    await bakeMaps(
      { model },
      coverages.slice(0, 1),
      { ...DEFAULT_SETTINGS, ...DRAFTS[0] },
      { threads: 1, device: 'cpu' },
    );
}

/** The window's bake, on a worker: coarse drafts first, then the map that was asked for. */
export async function bakeLive(
  { geometry, materials, coverages, settings }: LiveBakeJob,
  { signal, tell }: TaskControl<BakeNews>,
  files: FileSource,
): Promise<Bake> {
  const { masks, warnings } = await loadMasks(settings.alphaMask ? materials : [], files);
  const subject = { model: viewBin(geometry), masks };
  for (const draft of DRAFTS.filter(({ size }) => 2 * size <= settings.size)) {
    const threads = draft === DRAFTS[0] && subject.model.mesh.indices.length < 3 * FEW_TRIANGLES ? 1 : undefined;
    tell({
      draft: (await bakeMaps(subject, coverages, { ...settings, ...draft }, { signal, threads, device: 'cpu' })).maps,
    });
  }
  const bake = await bakeMaps(subject, coverages, settings, { signal, onProgress: (share) => tell({ share }) });
  return { ...bake, warnings: [...warnings, ...bake.warnings] };
}
