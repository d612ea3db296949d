import { atRest } from '../../core/animation/pose-mesh.ts';
import type { BakePlan } from '../../core/bake/plan.ts';
import { rolesOf, type Roles } from '../../core/bake/roles.ts';
import type { BakeSubject, Coverage, HighModel } from '../../core/bake/subject.ts';
import type { FileSource } from '../../core/files/file-source.ts';
import { InputError } from '../../core/diagnostic.ts';
import { withoutCopies } from '../../core/geometry/copies.ts';
import { BAKED_SLOTS, type BakedSlot } from '../../core/model/material.ts';
import type { Model } from '../../core/model/model.ts';
import { BAKE_FILES, BAKE_SETTINGS, NO_FILE, type BakeSettings } from '../../core/recipe/bake-settings.ts';
import { pickSettings } from '../../core/recipe/setting.ts';
import { bakeArranged } from './bake-arranged.ts';
import { ONE_PASS, type CoveredMaps } from './bake-passes.ts';
import type { BakeControl, Baker } from './baker.ts';
import { loadMasks } from './load-masks.ts';
import { planLayout } from './plan-layout.ts';

export interface BakedMap extends CoveredMaps {
  /** It holds the artist's own occlusion too, and so has its strength applied already. */
  hasAuthored?: boolean;
  /** For `diffuse`: a byte a texel, from the maps that it replaces. */
  alphas?: Uint8Array;
}

export interface Bake {
  /** With the UV set that was made for the maps, if there is a reason for one, and the tangents of a normal map. */
  model: Model;
  unwrapReason?: string;
  /** AO is in the model's vertex colours, and in no map. */
  isInVertices?: boolean;
  /** In the space of `model`. */
  high?: Model;
  /** The high model names a file that was not found. */
  lacksFile?: boolean;
  maps: BakedMap[];
  /** The kinds that go into the materials. */
  slotted: BakedSlot[];
  warnings: string[];
}

export interface BakeOptions extends Pick<BakeControl, 'device'> {
  raw?: boolean;
  threads?: number;
  /** Results are kept in the user's cache, and taken from it. */
  isCached?: boolean;
}

interface Control extends BakeOptions, BakeControl, Pick<BakeSubject, 'colours'> {
  /** What the model was simplified from, with `colours` for its maps. It serves unless the settings name a high model. */
  original?: HighModel;
  /** In place of a plan, which may unwrap the model or give each material a map. */
  coverages?: Coverage[];
  /** The maps are written by themselves, so they must be on the model's own UVs. */
  keepsUvs?: boolean;
  /** The model's own AO maps are left out of the result. */
  isPure?: boolean;
  /** One that was started early, for the first map. */
  baker?: Baker;
  onUnwrap?: () => void;
  /** With it, coarse bakes come first. */
  onDraft?: (draft: Bake) => Promise<void>;
}

type Layout = BakePlan & { unwrapped?: Pick<Model, 'mesh' | 'parts'> };

/** A draft is made only when the final map is at least twice its size. */
export const DRAFTS = [
  { size: 96, rays: 32, margin: 2 },
  { size: 1024, rays: 128, margin: 8 },
];
/** Below this, starting more threads takes longer than the first draft. */
const FEW_TRIANGLES = 20_000;

const NO_SURFACE = 'no occlusion is baked: the model has only points and lines';

/** The maps of an opened model, for the commands and the window alike. Strength is not applied. */
export async function bakeModel(
  source: Model,
  settings: BakeSettings & { alphaMask: boolean },
  files: FileSource,
  control: Control = {},
): Promise<Bake> {
  const { raw, device, signal, onDraft, original, colours } = control;
  if (source.parts.length === 0) {
    if (control.keepsUvs) throw new InputError(NO_SURFACE);
    return { model: source, maps: [], slotted: [], warnings: [NO_SURFACE] };
  }
  if (settings.vertex && settings.kinds.includes('ao') && !control.keepsUvs)
    return (await import('./bake-vertices.ts')).bakeVertices(bakeModel, source, settings, files, control);
  const { kinds } = settings;
  const hasHigh = BAKE_FILES.some((name) => settings[name] !== NO_FILE);
  const high = hasHigh
    ? await (await import('./open-high.ts')).openHigh(source, settings, files, raw)
    : original && { model: original.model, onto: () => original, lacksFile: false, warnings: [] };
  const cache = control.isCached ? (await import('./bake-cache.ts')).cacheFor(source) : undefined;
  const cached = <Result>(inputs: unknown, make: () => Promise<Result>): Promise<Result> =>
    cache?.(inputs, make) ?? make();

  const { size, bakeUvSet, bakeMaterial, udim, eachPlace, minDistance, maxDistance, ground } = settings;
  const roles = rolesOf(source, settings, raw);
  const wishes = [size, bakeUvSet, bakeMaterial, udim, eachPlace, minDistance, maxDistance, kinds, ground];
  const layout = await cached([wishes, control.keepsUvs, control.coverages, roles], () =>
    layOut(source, roles, settings, control),
  );
  const { coverages, unwrapReason, unwrapped } = layout;
  const laidOut = { ...source, ...unwrapped };
  const framed = kinds.some((kind) => kind === 'normal' || kind === 'bent')
    ? await (await import('../../core/bake/bake-tangents.ts')).withBakeTangents(laidOut, coverages)
    : laidOut;
  // With no high model the normals are flat, and must not take the place of the artist's.
  const keepsNormals = !high && source.materials.some(({ maps }) => maps.normal);
  const slotted = BAKED_SLOTS.filter((slot) => kinds.includes(slot) && !(slot === 'normal' && keepsNormals));
  const model = slotted.includes('normal') ? framed : laidOut;
  const { materials } = high?.model ?? model;
  const paint =
    kinds.includes('diffuse') && !colours
      ? await (await import('./load-colours.ts')).loadColours(materials, files)
      : undefined;
  const { masks, warnings } = await loadMasks(settings.alphaMask && !raw ? materials : [], files);
  // A rig is baked as it is shown.
  const low = atRest(withoutCopies(framed));
  const reach = settings.reach === 'auto' ? undefined : settings.reach;
  const traced = high && { ...high.onto(low), reach };
  const detail = { high: traced, colours: colours ?? paint?.colours, kinds, bits: settings.bits as 8 | 16 };
  const subject = { ...detail, model: low, copies: model.copies, masks, raw, roles };
  const bakeOf = (maps: BakedMap[]): Bake => ({
    model,
    unwrapReason,
    high: high?.model,
    lacksFile: high?.lacksFile,
    maps,
    slotted,
    warnings: [...new Set([high, roles, layout, { warnings }, paint, ...maps].flatMap((each) => each?.warnings ?? []))],
  });

  const inputs = [{ ...pickSettings(BAKE_SETTINGS, settings), strength: 1 }, masks, raw, device, coverages, detail];
  const maps = await cached(inputs, async () => {
    for (const draft of onDraft ? DRAFTS.filter(({ size }) => 2 * size <= settings.size) : []) {
      const threads = draft === DRAFTS[0] && subject.model.mesh.indices.length < 3 * FEW_TRIANGLES ? 1 : undefined;
      const onCpu = { signal, threads, device: 'cpu' } as const;
      await onDraft?.(bakeOf(await bakeArranged(subject, coverages, { ...settings, ...draft }, onCpu, ONE_PASS)));
    }
    return bakeArranged(subject, coverages, settings, control);
  });
  if (control.isPure || !model.materials.some((material) => slotted.some((slot) => material.maps[slot])))
    return bakeOf(maps);
  return bakeOf(await (await import('./keep-authored.ts')).keepAuthored(bakeOf(maps), settings.strength, files));
}

async function layOut(model: Model, roles: Roles, settings: BakeSettings, control: Control): Promise<Layout> {
  const { coverages, onUnwrap } = control;
  const plan: Layout = coverages ? { coverages } : await planLayout(model, roles, settings, control);
  if (plan.unwrapReason === undefined) return plan;
  onUnwrap?.();
  const { mesh, parts } = (await import('../../core/geometry/unwrap.ts')).unwrap(model, settings.size, roles.receivers);
  return { ...plan, unwrapped: { mesh, parts } };
}
