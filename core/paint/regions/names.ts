// How a region names objects and materials.

import { groupBy } from '../../group-by.ts';
import { inherited } from '../../model/inherited.ts';
import type { Model } from '../../model/model.ts';
import { patternOf } from '../../model/name-pattern.ts';
import { shownNodesOf } from '../../model/parts.ts';

/** What picks the one at `index` alone. Namesakes are counted, as `Wheel (1)` and `Wheel (2)`. */
export const nameAmong = (names: string[], index: number): string => countedNames(names)[index];

function countedNames(names: string[]): string[] {
  const namesakes = groupBy(names.keys(), (at) => names[at]);
  const counted = [...names];
  for (const [name, numbers] of namesakes) {
    let count = 0;
    for (const at of numbers.length > 1 || name === '' ? numbers : []) {
      do counted[at] = `${name} (${++count})`.trimStart();
      while (namesakes.has(counted[at]));
    }
  }
  return counted;
}

/** The numbers of those that `typed` names: as it is, by its count, or else as a pattern in any letter case. */
export function matchesOf(names: string[], typed: string): number[] {
  const where = (fits: (name: string) => boolean): number[] => [...names.keys()].filter((at) => fits(names[at]));
  const exact = where((name) => name === typed);
  if (exact.length > 0) return exact;
  const counted = countedNames(names).indexOf(typed);
  if (counted >= 0) return [counted];
  const pattern = patternOf(typed.trim().normalize());
  return where((name) => pattern.test(name.normalize()));
}

/** An object stands for itself, and a group for all that is in it. A mesh's name will do for its objects. */
export function objectsNamed(model: Model, typed: string): Set<number> {
  const { nodes } = model;
  const [byNode, byMesh] = [nodes.map(({ name }) => name), nodes.map(({ mesh }) => mesh?.name ?? '')];
  const own = matchesOf(byNode, typed);
  const named = new Set(own.length > 0 ? own : matchesOf(byMesh, typed));
  const shown = new Set(shownNodesOf(model));
  const isInGroup = inherited(nodes, (_, at) => (named.has(at) && !shown.has(at)) || undefined);
  return new Set([...shown].filter((node) => named.has(node) || isInGroup[node]));
}
