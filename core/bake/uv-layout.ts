import { InputError, listOf } from '../diagnostic.ts';
import { getOrInsert, memoizeWeakly } from '../memoize.ts';
import type { Mesh, Model, Part } from '../model/model.ts';
import { OverlapGrid } from './overlap-grid.ts';
import { foldIntoTile } from './shells.ts';
import { boundsOfAll, surveyPart, type UvBounds } from './uv-survey.ts';

/** A UV set that can be baked on. */
export interface UvLayout {
  uvSet: number;
  /** They may be whole tiles away from the model's. */
  uvs: Float32Array;
  /** The corner of the whole-numbered tile that the layout lies in: usually 0, 0. */
  uOrigin: number;
  vOrigin: number;
  /** The share of the surface that has no area on the map. */
  collapse: number;
  /** Its width or its height, whichever is more. */
  extent: number;
  /** The share of the map that it covers. */
  cover: number;
  /** How its shells overlap, if they are stacked. */
  stacking?: string;
  warnings: string[];
}

/** Why a UV set cannot be baked on. */
interface Refusal {
  reason: string;
  isTiled?: boolean;
}

// What an artist's unwrap is forgiven, with a warning.
const STRAY_OVERLAP = 0.005;
const STRAY_OVERHANG = 0.01;
// What is not worth a warning.
const ROUNDING_OVERHANG = 1e-5;
const SLIGHT_COLLAPSE = 0.001;

export function percent(share: number): string {
  if (share < 0.0001) return 'under 0.01%';
  return `${Number((100 * share).toPrecision(share < 0.1 ? 2 : 3))}%`;
}

export function ownersOf(model: Model, culprits: { part: Part }[]): string {
  const objects = culprits.map(({ part }) => model.nodes[part.node].name);
  const materials = culprits.map(({ part }) => model.materials[part.material].name);
  return `${listOf('object', objects)} (${listOf('material', materials)})`;
}

function describeBounds({ uMin, uMax, vMin, vMax }: UvBounds): string {
  const [u0, u1, v0, v1] = [uMin, uMax, vMin, vMax].map((value) => Number(value.toFixed(5)));
  return `u runs from ${u0} to ${u1} and v from ${v0} to ${v1}`;
}

/** The plan and the bake ask about the same parts, and each answer takes a pass over their triangles. */
const verdictsOf = memoizeWeakly<Mesh, Map<string, UvLayout | Refusal>>(() => new Map());

function judgeOnce(model: Model, uvSet: number): UvLayout | Refusal {
  const runs = model.parts.map((part) => [part.firstTriangle, part.triangleCount, (part.uvSetMask >> uvSet) & 1]);
  return getOrInsert(verdictsOf(model.mesh), `${uvSet} ${runs.join()}`, () =>
    judge(model, uvSet, model.mesh.uvSets[uvSet]),
  );
}

function judge(model: Model, uvSet: number, uvs: Float32Array): UvLayout | Refusal {
  const { mesh } = model;
  const isMapped = new Uint8Array(mesh.indices.length / 3);
  const surveys = model.parts.map((part) => surveyPart(mesh, uvs, part, isMapped));
  const total = (area: 'surfaceArea' | 'collapsedArea'): number => surveys.reduce((sum, one) => sum + one[area], 0);
  const warnings: string[] = [];

  const unmapped = surveys.filter(({ part, surfaceArea }) => surfaceArea > 0 && !((part.uvSetMask >> uvSet) & 1));
  if (unmapped.length > 0) return { reason: `UVs are missing on ${ownersOf(model, unmapped)}` };
  if (!isMapped.includes(1)) return { reason: 'UVs are missing: no triangle has any area on the map' };

  const bounds = boundsOfAll(surveys);
  const uOrigin = Math.floor((bounds.uMin + bounds.uMax) / 2);
  const vOrigin = Math.floor((bounds.vMin + bounds.vMax) / 2);
  const overhangOf = ({ uMin, uMax, vMin, vMax }: UvBounds, u: number, v: number): number =>
    Math.max(u - uMin, uMax - u - 1, v - vMin, vMax - v - 1);
  const overhang = overhangOf(bounds, uOrigin, vOrigin);
  if (overhang > STRAY_OVERHANG) {
    const outside = surveys.filter((survey) => overhangOf(survey, 0, 0) > STRAY_OVERHANG);
    const reason = `UVs are tiled (outside 0..1) on ${ownersOf(model, outside)}: ${describeBounds(bounds)}`;
    return { reason, isTiled: true };
  }
  if (overhang > ROUNDING_OVERHANG) {
    warnings.push(`UVs reach a little past the edge of the map, and that part is not baked: ${describeBounds(bounds)}`);
  }

  const grid = new OverlapGrid(mesh.indices, uvs, isMapped, bounds);
  for (const part of model.parts) grid.cover(part);
  const overlap = grid.overlapShare();
  let stacking: string | undefined;
  if (overlap > 0) {
    const overlapping = surveys.filter(({ part }) => grid.overlaps(part));
    const reason = `UVs are overlapping on ${percent(overlap)} of the area they cover, in ${ownersOf(model, overlapping)}`;
    if (overlap > STRAY_OVERLAP) stacking = reason;
    else warnings.push(`${reason}; those texels are baked for the first triangle that covers them`);
  }

  const collapse = total('collapsedArea') / total('surfaceArea');
  if (collapse > SLIGHT_COLLAPSE) {
    const collapsed = surveys.filter(({ collapsedArea }) => collapsedArea > 0);
    const where = `${percent(collapse)} of the surface, in ${ownersOf(model, collapsed)}`;
    warnings.push(`UVs have no area on ${where}; it casts shadows but is not baked`);
  }
  const extent = Math.max(bounds.uMax - bounds.uMin, bounds.vMax - bounds.vMin);
  return { uvSet, uvs, uOrigin, vOrigin, collapse, extent, cover: grid.coveredArea(), stacking, warnings };
}

/** Shells may be stacked, also by way of other tiles. `all` has the model's parts and any others that are to move too. */
export function foldedLayout(model: Model, uvSet: number, all = model): UvLayout | Refusal {
  const verdict = judgeOnce(model, uvSet);
  if (!('reason' in verdict) || !verdict.isTiled) return verdict;
  const uvs = foldIntoTile(all, model.mesh.uvSets[uvSet]);
  return uvs === model.mesh.uvSets[uvSet] ? verdict : judge(model, uvSet, uvs);
}

/** The first UV set that is unique across the model, or what is wrong with each. */
export function findLayout(model: Model, uvSets = [...model.mesh.uvSets.keys()]): UvLayout | Refusal {
  const reasons: string[] = [];
  for (const uvSet of uvSets) {
    const verdict = judgeOnce(model, uvSet);
    if (!('reason' in verdict) && !verdict.stacking) return verdict;
    const reason = 'reason' in verdict ? verdict.reason : verdict.stacking;
    reasons.push(`${uvSets.length > 1 ? `in set ${uvSet}, ` : ''}${reason}`);
  }
  return { reason: reasons.join('; ') || 'UVs are missing: the model has no UVs' };
}

/** The set that a bake would use, or undefined if it would refuse the model. */
export function firstUniqueUvSet(model: Model): number | undefined {
  const verdict = findLayout(model);
  return 'reason' in verdict ? undefined : verdict.uvSet;
}

/** Throws an `InputError` when there is none. */
export function chooseUvLayout(model: Model): UvLayout {
  const verdict = findLayout(model);
  if ('reason' in verdict) {
    throw new InputError(
      `cannot bake without unique UVs: ${verdict.reason}. Use "convert --ao", which can store new ones`,
    );
  }
  return verdict;
}
