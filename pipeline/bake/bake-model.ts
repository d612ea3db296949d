import { atRest } from '../../core/animation/pose-mesh.ts';
import { passesFor, raysFor } from '../../core/bake/places.ts';
import type { BakeSubject, Coverage } from '../../core/bake/subject.ts';
import type { FileSource } from '../../core/files/file-source.ts';
import { InputError } from '../../core/diagnostic.ts';
import { withoutCopies } from '../../core/geometry/copies.ts';
import type { Copy, Model } from '../../core/model/model.ts';
import { BAKE_SETTINGS, type BakeSettings } from '../../core/recipe/bake-settings.ts';
import { pickSettings } from '../../core/recipe/setting.ts';
import { startBaker, type BakeControl, type Baker, type BakeResult } from './baker.ts';
import { loadMasks } from './load-masks.ts';

export interface BakedMap extends BakeResult, Pick<Coverage, 'material'> {
  /** It holds the artist's own occlusion too, and so has its strength applied already. */
  hasAuthored?: boolean;
}

export interface Bake {
  /** With the UV set that was made for the maps, if there is a reason for one. */
  model: Model;
  unwrapReason?: string;
  maps: BakedMap[];
  warnings: string[];
}

export interface BakeOptions extends Pick<BakeControl, 'device'> {
  raw?: boolean;
  threads?: number;
  /** Results are kept in the user's cache, and taken from it. */
  isCached?: boolean;
}

interface Control extends BakeOptions, BakeControl {
  /** In place of a plan, which may unwrap the model or give each material a map. */
  coverages?: Coverage[];
  /** The model's own AO maps are left out of the result. */
  isPure?: boolean;
  /** One that was started early, for the first map. */
  baker?: Baker;
  onUnwrap?: () => void;
  /** With it, coarse bakes come first. */
  onDraft?: (draft: Bake) => Promise<void>;
}

type Layout = { coverages: Coverage[]; unwrapReason?: string; unwrapped?: Pick<Model, 'mesh' | 'parts'> };

/** A draft is made only when the final map is at least twice its size. */
export const DRAFTS = [
  { size: 96, rays: 32, margin: 2 },
  { size: 1024, rays: 128, margin: 8 },
];
/** Below this, starting more threads takes longer than the first draft. */
const FEW_TRIANGLES = 20_000;

const NO_SURFACE = 'no occlusion is baked: the model has only points and lines';

/** The ambient occlusion of an opened model, for the commands and the window alike. Strength is not applied. */
export async function bakeModel(
  source: Model,
  settings: BakeSettings & { alphaMask: boolean },
  files: FileSource,
  control: Control = {},
): Promise<Bake> {
  const { raw, device, signal, onDraft } = control;
  if (source.parts.length === 0) {
    if (control.coverages) throw new InputError(NO_SURFACE);
    return { model: source, maps: [], warnings: [NO_SURFACE] };
  }
  const cache = control.isCached ? (await import('./bake-cache.ts')).cacheFor(source) : undefined;
  const cached = <Result>(inputs: unknown, make: () => Promise<Result>): Promise<Result> =>
    cache?.(inputs, make) ?? make();

  const { coverages, unwrapReason, unwrapped } = await cached(settings.size, () => layOut(source, settings, control));
  const model = { ...source, ...unwrapped };
  const { masks, warnings } = await loadMasks(settings.alphaMask && !raw ? model.materials : [], files);
  // A rig is baked as it is shown.
  const subject = { model: atRest(withoutCopies(model)), copies: model.copies, masks, raw };
  const bakeOf = (maps: BakedMap[]): Bake => ({
    model,
    unwrapReason,
    maps,
    warnings: [...new Set([...warnings, ...maps.flatMap((map) => map.warnings)])],
  });

  const inputs = [{ ...pickSettings(BAKE_SETTINGS, settings), strength: 1 }, masks, raw, device];
  const maps = await cached(inputs, async () => {
    for (const draft of onDraft ? DRAFTS.filter(({ size }) => 2 * size <= settings.size) : []) {
      const threads = draft === DRAFTS[0] && subject.model.mesh.indices.length < 3 * FEW_TRIANGLES ? 1 : undefined;
      await onDraft?.(
        bakeOf(await bakeMaps(subject, coverages, { ...settings, ...draft }, { signal, threads, device: 'cpu' }, 1)),
      );
    }
    return bakeMaps(subject, coverages, settings, control);
  });
  if (control.isPure || !model.materials.some((material) => material.maps.ao)) return bakeOf(maps);
  return bakeOf(await (await import('./keep-authored.ts')).keepAuthored(maps, model, settings.strength, files));
}

async function layOut(model: Model, { size }: BakeSettings, { coverages, onUnwrap }: Control): Promise<Layout> {
  const plan: Layout = coverages ? { coverages } : (await import('../../core/bake/plan.ts')).planBake(model);
  if (plan.unwrapReason === undefined) return plan;
  onUnwrap?.();
  const { mesh, parts } = await (await import('../../core/geometry/unwrap.ts')).unwrap(model, size);
  return { ...plan, unwrapped: { mesh, parts } };
}

/** A map for each coverage, with one run of progress over them all. */
async function bakeMaps(
  { copies, ...subject }: BakeSubject & { copies?: Copy[] },
  coverages: Coverage[],
  settings: BakeSettings,
  control: Control,
  mostPlaces?: number,
): Promise<BakedMap[]> {
  const maps: BakedMap[] = [];
  const baker = control.baker ?? startBaker(control.threads);
  for (const coverage of coverages) {
    const { subjects, merge } = passesFor({ ...subject, ...coverage }, copies, mostPlaces);
    const passes: BakeResult[] = [];
    for (const each of subjects) {
      const onProgress = (share: number): void =>
        control.onProgress?.((maps.length + (passes.length + share) / subjects.length) / coverages.length);
      const rays = raysFor(passes.length, subjects.length, settings.rays);
      passes.push(await baker.bake(each, { ...settings, rays }, { ...control, onProgress, staysOpen: true }));
    }
    const openness = merge(
      passes.map((pass) => pass.maps.ao as Uint8Array),
      settings.size,
    );
    maps.push({ ...passes[0], maps: { ao: openness }, material: coverage.material });
  }
  baker.close();
  return maps;
}
