import { InputError, listOf } from '../diagnostic.ts';
import { groupBy } from '../group-by.ts';
import { tileInName } from '../maps/udim.ts';
import { mapsOf } from '../model/material.ts';
import type { Model, Part } from '../model/model.ts';
import { triangleCountOf } from '../model/parts.ts';
import type { BakeSettings } from '../recipe/bake-settings.ts';
import { didYouMean } from '../suggest.ts';
import { partsByTile } from './shells.ts';
import type { Coverage } from './subject.ts';
import { findLayout, foldedLayout, percent, type UvLayout } from './uv-layout.ts';

/** Faces with no area on the map get no shading of their own. Beyond this share of the surface, that shows. */
const MOST_COLLAPSE = 0.02;
/** Materials overlap one another when together they cover less than this share of the sum of what each does. */
const APART = 0.97;

export interface BakePlan {
  /** A map for each. */
  coverages: Coverage[];
  /** Why the model must first be unwrapped, if it must. The coverage then names the set that this will add. */
  unwrapReason?: string;
  /** Shells are stacked, which is right only if their surfaces are alike. */
  isStacked?: boolean;
  warnings?: string[];
}

type Wishes = Partial<Pick<BakeSettings, 'bakeUvSet' | 'bakeMaterial' | 'udim' | 'eachPlace'>> & {
  /** The maps are written by themselves, so the model can get no new UVs, and a material may have several tiles. */
  keepsUvs?: boolean;
};

type Verdict = { coverage: Coverage; layout: UvLayout } | { reason: string };

/**
 * One map on the model's own UVs if they allow it; else one for each material or tile; else one on a new set. Unique UVs
 * come before stacked ones. Throws an `InputError` if the UVs are to be kept and cannot be.
 */
export function planBake(whole: Model, wishes: Wishes = {}): BakePlan {
  const { keepsUvs, bakeUvSet = 'auto', bakeMaterial = 'all' } = wishes;
  const model = onlyMaterial(whole, bakeMaterial);
  const count = model.mesh.uvSets.length;
  if (bakeUvSet !== 'auto' && Number(bakeUvSet) >= count)
    throw new InputError(`there is no UV set ${bakeUvSet}: the model has ${count || 'none'}, counted from 0`);
  const planner = new Planner(bakeUvSet === 'auto' ? [...model.mesh.uvSets.keys()] : [Number(bakeUvSet)], {
    mustKeep: keepsUvs === true || bakeUvSet !== 'auto',
    mayFold: !wishes.udim,
    mayStack: !(wishes.eachPlace && !keepsUvs),
    isByMaterial: bakeMaterial !== 'all',
  });
  const plan = keepsUvs && (wishes.udim || hasUdimMaps(model)) ? planner.byTile(model) : planner.plan(model);
  if (!('reason' in plan)) return plan;
  if (keepsUvs || bakeUvSet !== 'auto') {
    const ways = 'An export can store new UVs, as "convert --ao" does, and "convert --vertex" needs none';
    throw new InputError(`cannot bake on the model's own UVs: ${plan.reason}. ${ways}`);
  }
  return withNewUvs(model, wishes, plan.reason);
}

/** The plan for a model that is to be unwrapped. */
export function withNewUvs(model: Model, { bakeMaterial = 'all' }: Wishes, unwrapReason: string): BakePlan {
  const materials = bakeMaterial === 'all' ? [undefined] : [...byMaterial(onlyMaterial(model, bakeMaterial)).keys()];
  return { coverages: materials.map((material) => ({ material, uvSet: model.mesh.uvSets.length })), unwrapReason };
}

/** Throws an `InputError` if the model has none of that name. */
export function onlyMaterial(model: Model, name: string): Model {
  if (name === 'all') return model;
  const nameOf = ({ material }: Part): string => model.materials[material].name;
  const parts = model.parts.filter((part) => nameOf(part) === name);
  if (parts.length > 0) return { ...model, parts };
  const names = model.parts.map(nameOf);
  const help = didYouMean(name, names) || `: it has the ${listOf('material', names)}`;
  throw new InputError(`the model has no material "${name}"${help}`);
}

const byMaterial = ({ parts }: Model): Map<number, Part[]> => groupBy(parts, ({ material }) => material);

/** Its maps are named after several tiles. Shells outside 0..1 are then not stacked on those inside. */
function hasUdimMaps({ materials }: Model): boolean {
  const tiles = materials.flatMap(
    (material) => material.tile ?? mapsOf(material).flatMap(([, { asked }]) => tileInName(asked) ?? []),
  );
  return new Set(tiles).size > 1;
}

class Planner {
  constructor(
    private readonly uvSets: number[],
    private readonly rules: Record<'mustKeep' | 'mayFold' | 'mayStack' | 'isByMaterial', boolean>,
  ) {}

  plan(model: Model): BakePlan | { reason: string } {
    const { mustKeep, isByMaterial } = this.rules;
    const groups = [...byMaterial(model)];
    const unique = isByMaterial ? undefined : this.unique(model);
    if (unique) return planOf([unique]);

    const isAlone = groups.length === 1 && !isByMaterial;
    const verdicts = groups.map(([material, parts]) =>
      isAlone
        ? this.folded(model)
        : (this.unique({ ...model, parts }, material) ?? this.folded({ ...model, parts }, material)),
    );
    const good = verdicts.filter((verdict) => 'layout' in verdict);
    const isWhole = good.length === verdicts.length;
    if (groups.length > 1 && !isByMaterial && (mustKeep || good.some(({ coverage }) => coverage.isFolded))) {
      const joint = this.folded(model);
      const sum = good.reduce((total, { layout }) => total + layout.cover, 0);
      const isOneMap = 'layout' in joint && (joint.layout.cover >= APART * sum || (mustKeep && sharesAtlas(model)));
      if (isOneMap) return planOf([joint]);
    }
    if (isWhole) return planOf(good);

    // What is left out must be the lesser part of the model.
    const reasons = verdicts.flatMap((verdict) => ('reason' in verdict ? verdict.reason : []));
    const kept = groups.filter((_, at) => 'layout' in verdicts[at]);
    if (!mustKeep || kept.length === 0) return { reason: reasons[0] };
    if (2 * triangleCountOf(kept.flatMap(([, parts]) => parts)) < triangleCountOf(model.parts)) {
      const names = kept.map(([material]) => model.materials[material].name);
      return { reason: `${reasons[0]}. "--material" can bake the ${listOf('material', names)}` };
    }
    const warnings = groups.flatMap(([material], at) => {
      const verdict = verdicts[at];
      return 'reason' in verdict
        ? `the material "${model.materials[material].name}" gets no map: ${verdict.reason}`
        : [];
    });
    return { ...planOf(good), warnings };
  }

  byTile(model: Model): BakePlan | { reason: string } {
    const [uvSet] = this.uvSets;
    if (uvSet === undefined) return this.plan(model);
    const tiles = partsByTile(model, uvSet);
    if (tiles.has(0)) return { reason: 'some UVs are in no UDIM tile: those need u from 0 to 10, and v above 0' };
    const planner = new Planner([uvSet], this.rules);
    const plans: BakePlan[] = [];
    for (const [udim, parts] of [...tiles].sort(([a], [b]) => a - b)) {
      const plan = planner.plan({ ...model, parts });
      if ('reason' in plan) return { reason: `in tile ${udim}, ${plan.reason}` };
      plans.push({ ...plan, coverages: plan.coverages.map((coverage) => ({ ...coverage, udim })) });
    }
    return {
      coverages: plans.flatMap(({ coverages }) => coverages),
      warnings: plans.flatMap(({ warnings = [] }) => warnings),
    };
  }

  private unique(model: Model, material?: number): Verdict | undefined {
    for (const uvSet of this.uvSets) {
      const layout = findLayout(model, [uvSet]);
      if ('reason' in layout || (!this.rules.mustKeep && faultOf(model, layout))) continue;
      return { coverage: { material, uvSet }, layout };
    }
    return undefined;
  }

  /** With its shells moved into one tile, where they may be stacked. */
  private folded(model: Model, material?: number): Verdict {
    const { mustKeep, mayFold, mayStack } = this.rules;
    const reasons = this.uvSets.length === 0 ? ['UVs are missing: the model has no UVs'] : [];
    for (const uvSet of this.uvSets) {
      const layout = foldedLayout(model, uvSet);
      if ('reason' in layout) {
        reasons.push(layout.reason);
        continue;
      }
      const reason =
        (isPalette(layout) && `UVs only pick colours from a palette, and cover ${percent(layout.cover)} of the map`) ||
        (!mustKeep && faultOf(model, layout)) ||
        (!mayStack && layout.stacking) ||
        (!mayFold && layout.uvs !== model.mesh.uvSets[uvSet] && 'UVs of one material lie in several tiles');
      if (!reason) return { coverage: { material, uvSet, isFolded: true }, layout };
      reasons.push(reason);
    }
    return { reason: reasons[0] };
  }
}

function planOf(verdicts: Verdict[]): BakePlan {
  const good = verdicts.filter((verdict) => 'layout' in verdict);
  const isStacked = good.some(({ layout }) => layout.stacking);
  return { coverages: good.map(({ coverage }) => coverage), ...(isStacked && { isStacked }) };
}

/** All its painted materials show one image, so what overlaps is meant to look the same. */
function sharesAtlas(model: Model): boolean {
  const paints = [...byMaterial(model).keys()].flatMap((material) => model.materials[material].maps.diffuse ?? []);
  return paints.length > 1 && paints.every(({ asked }) => asked === paints[0].asked);
}

/** Shells are squeezed onto swatches: they cover next to nothing, or little while many have no area at all. */
function isPalette({ stacking, cover, collapse }: UvLayout): boolean {
  return stacking !== undefined && (cover < 0.01 || (cover < 0.25 && collapse > 0.05));
}

/** Why new UVs would serve better than these. */
function faultOf(model: Model, layout: UvLayout): string | false {
  if (layout.collapse > MOST_COLLAPSE) return 'UVs are missing on some faces';
  return isShrunk(model, layout) && 'UVs are stored in a small part of the map';
}

/** Quantised UVs lie in a corner, and each map's transform enlarges them. A baked map has none, and would get few texels. */
function isShrunk({ parts, materials }: Model, { uvSet, extent }: UvLayout): boolean {
  const enlarges = ([a, b, , c, d]: number[]): boolean => Math.abs(a * d - b * c) > 2;
  return (
    extent <= 0.5 &&
    parts.some(({ material }) =>
      mapsOf(materials[material]).some(([, map]) => map.uv === uvSet && enlarges(map.transform)),
    )
  );
}
