// Which triangles can share a coat.

import { concat } from '../../concat.ts';
import { groupBy } from '../../group-by.ts';
import type { Mesh } from '../../model/model.ts';
import type { PaintSource } from '../paint-source.ts';
import { BARE } from '../regions/undercoats.ts';
import { haveOwnTexels } from './footprints.ts';
import { planCoat, type ColourRule, type Patch } from './plan-coat.ts';

/** The triangles of one material, or of a copy of it, and what goes on them. */
export interface Surface {
  material: number;
  source: PaintSource;
  patches: Patch[];
  rules: ColourRule[];
  hasVertexPaint: boolean;
  /** Set where all its patches are painted alike, and the same for others that are painted so. */
  look?: string;
}

/** Tones that are within about a fifth of each other count as one. */
const TONE_STEP = 0.2;

export const isPainted = ({ undercoat }: Patch): boolean => undercoat !== undefined && undercoat.team !== 'none';

export function trianglesIn(patches: Patch[]): Uint32Array {
  const lists = patches.map(({ triangles }) => triangles);
  return concat(Uint32Array, lists);
}

/** One surface if its patches have texels of their own, and else one for each look. */
export function divide(mesh: Mesh, whole: Surface): Surface[] {
  const { source, patches, rules } = whole;
  const groups = patches.map(({ triangles }) => triangles);
  if (patches.length > 1 && haveOwnTexels(mesh, groups, source.layout, source.base)) return [whole];
  const lookOf = (patch: Patch): string => {
    const later = rules.filter(({ number }) => number > (patch.undercoat?.number ?? BARE));
    const tone = isPainted(patch) && planCoat(mesh, [patch], source, later, false).undercoats[0]?.tone;
    const team = source.ownMask || isPainted(patch) ? patch.undercoat?.team : undefined;
    return [team, later.length, tone && Math.round(Math.log(tone.typical + 0.01) / TONE_STEP)].join();
  };
  return [...groupBy(patches, lookOf)].map(([look, alike]) => ({ ...whole, patches: alike, look }));
}

export function groupByCoat(surfaces: Surface[]): Surface[][] {
  const bySource = [...groupBy(surfaces, ({ source }) => source).values()];
  return bySource.flatMap((some) => [...groupBy(some, (surface) => surface.look ?? surface).values()]);
}
