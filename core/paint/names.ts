// How a region names objects and materials.

import { inherited } from '../bake/roles.ts';
import type { Model } from '../model/model.ts';
import { patternOf } from '../model/name-pattern.ts';

/** What picks the one at `index` alone. Namesakes are counted, as `Wheel (1)` and `Wheel (2)`. */
export function nameAmong(names: string[], index: number): string {
  const name = names[index];
  const namesakes = [...names.keys()].filter((at) => names[at] === name);
  return namesakes.length === 1 && name !== '' ? name : `${name} (${namesakes.indexOf(index) + 1})`.trimStart();
}

/** The numbers of those that `typed` names: as it is, by its count, or else as a pattern in any letter case. */
export function matchesOf(names: string[], typed: string): number[] {
  const where = (fits: (name: string) => boolean): number[] => [...names.keys()].filter((at) => fits(names[at]));
  const exact = where((name) => name === typed);
  if (exact.length > 0) return exact;
  const [, stem, count] = /^(.*?) ?\((\d+)\)$/s.exec(typed) ?? [];
  const counted = where((name) => name === stem).slice(Number(count) - 1, Number(count));
  if (counted.length > 0) return counted;
  const pattern = patternOf(typed.trim().normalize());
  return where((name) => pattern.test(name.normalize()));
}

/** An object stands for itself, and a group for all that is in it. A mesh's name will do for its objects. */
export function objectsNamed({ nodes, parts, copies = [] }: Model, typed: string): Set<number> {
  const [byNode, byMesh] = [nodes.map(({ name }) => name), nodes.map(({ mesh }) => mesh?.name ?? '')];
  const own = matchesOf(byNode, typed);
  const named = new Set(own.length > 0 ? own : matchesOf(byMesh, typed));
  const shown = new Set([...parts, ...copies].map(({ node }) => node));
  const isInGroup = inherited(nodes, (_, at) => (named.has(at) && !shown.has(at)) || undefined);
  return new Set([...shown].filter((node) => named.has(node) || isInGroup[node]));
}
