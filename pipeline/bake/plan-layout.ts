import { atRest } from '../../core/animation/pose-mesh.ts';
import { planBake, withNewUvs, type BakePlan } from '../../core/bake/plan.ts';
import type { Roles } from '../../core/bake/roles.ts';
import { withoutCopies } from '../../core/geometry/copies.ts';
import type { Model } from '../../core/model/model.ts';
import type { BakeKind, BakeSettings } from '../../core/recipe/bake-settings.ts';
import { bakeArranged } from './bake-arranged.ts';

/** Enough to tell whether stacked surfaces are alike. */
const TRIAL = { size: 128, rays: 64, margin: 2 };
/** What shows whether surfaces are alike for a kind. The others hold detail, which stacked shells are meant to share. */
const TRIED: Partial<Record<BakeKind, BakeKind>> = {
  ao: 'ao',
  bent: 'ao',
  thickness: 'thickness',
  position: 'position',
  'object-normal': 'object-normal',
};

/** The plan for a model. Where it may get new UVs, it keeps stacked ones only if a coarse bake finds their surfaces alike. */
export async function planLayout(
  whole: Model,
  roles: Roles,
  settings: BakeSettings,
  { keepsUvs, signal }: { keepsUvs?: boolean; signal?: AbortSignal },
): Promise<BakePlan> {
  const { receivers, unbaked } = roles;
  // What is drawn with the map must not read the texels of others, even if it is not baked.
  const planned = new Set(keepsUvs ? receivers : [...receivers, ...unbaked]);
  const model = { ...whole, parts: whole.parts.filter((part) => planned.has(part)) };
  const plan = planBake(model, { ...settings, keepsUvs });
  const baked = new Set(receivers.map(({ material }) => material));
  plan.coverages = plan.coverages.filter(({ material }) => material === undefined || baked.has(material));
  if (settings.eachPlace && !keepsUvs && model.copies)
    (plan.warnings ??= []).push('the instances of EXT_mesh_gpu_instancing stay shared, with the mean of their places');
  const kinds = [...new Set(settings.kinds.flatMap((kind) => TRIED[kind] ?? []))];
  if (!plan.isStacked || kinds.length === 0 || keepsUvs || settings.bakeUvSet !== 'auto') return plan;
  const trials = await bakeArranged(
    { model: atRest(withoutCopies(whole)), copies: whole.copies, roles, kinds },
    plan.coverages.filter(({ isFolded }) => isFolded),
    { ...settings, ...TRIAL },
    { signal, threads: 1, device: 'cpu' },
    { places: 1, layers: 4 },
  );
  const reason = trials.flatMap(({ disagreements = [] }) => disagreements).at(0);
  return reason ? withNewUvs(model, settings, reason) : plan;
}
