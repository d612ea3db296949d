import type { GLTF } from '@gltf-transform/core';
import { getOrInsert } from '../../../memoize.ts';

export const tablesOf = ({ attributes, targets = [] }: GLTF.IMeshPrimitive): Record<string, number>[] => [
  attributes,
  ...targets,
];

/** Groups the primitives that share an attribute or a morph target. Their vertices can only be renumbered together. */
export function vertexSetsOf(primitives: GLTF.IMeshPrimitive[]): GLTF.IMeshPrimitive[][] {
  const accessorsOf = (primitive: GLTF.IMeshPrimitive): number[] => tablesOf(primitive).flatMap(Object.values<number>);
  const users = new Map<number, GLTF.IMeshPrimitive[]>();
  for (const primitive of primitives)
    for (const index of accessorsOf(primitive)) getOrInsert(users, index, () => []).push(primitive);

  return primitives.flatMap((first) => {
    if (!accessorsOf(first).some((index) => users.has(index))) return [];
    const set = new Set([first]);
    for (const primitive of set)
      for (const index of accessorsOf(primitive)) {
        for (const user of users.get(index) ?? []) set.add(user);
        users.delete(index);
      }
    return [[...set]];
  });
}
