import { mapsOf } from '../model/material.ts';
import type { Model } from '../model/model.ts';
import { receiversOf, type Coverage } from './subject.ts';
import { findLayout, type UvLayout } from './uv-layout.ts';

/** Faces with no area on the map get no shading of their own. Beyond this share of the surface, that shows. */
const MOST_COLLAPSE = 0.02;

export interface BakePlan {
  /** A map for each. */
  coverages: Coverage[];
  /** Why the model must first be unwrapped, if it must. The coverage then names the set that this will add. */
  unwrapReason?: string;
}

/** One map on the model's own UVs if they allow it; else one for each material; else one on a new set. */
export function planBake(model: Model): BakePlan {
  const whole = cover(model);
  if (typeof whole !== 'string') return { coverages: [whole] };

  const materials = [...new Set(model.parts.map((part) => part.material))];
  const coverages: Coverage[] = [];
  for (const material of materials) {
    const coverage = materials.length > 1 ? cover(model, material) : whole;
    if (typeof coverage === 'string')
      return { coverages: [{ uvSet: model.mesh.uvSets.length }], unwrapReason: coverage };
    coverages.push(coverage);
  }
  return { coverages };
}

function cover(model: Model, material?: number): Coverage | string {
  const reasons = model.mesh.uvSets.length === 0 ? ['UVs are missing'] : [];
  for (const uvSet of model.mesh.uvSets.keys()) {
    const receivers = receiversOf({ model, material });
    const layout = findLayout(receivers, [uvSet]);
    if ('reason' in layout) reasons.push(layout.reason);
    else if (layout.collapse > MOST_COLLAPSE) reasons.push('UVs are missing on some faces');
    else if (isShrunk(receivers, layout)) reasons.push('UVs are stored in a small part of the map');
    else return { material, uvSet };
  }
  return reasons[0];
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
