import type { GLTF } from '@gltf-transform/core';
import { getOrInsert, memoize } from '../../../memoize.ts';
import type { Gltf } from '../gltf.ts';
import { materialUsersOf } from '../variants.ts';

/**
 * Changes the materials of primitives, in every variant. `changesOf` says what a primitive wants done to each of its
 * own. A material is doubled if it is also used where another change, or none, is wanted. The primitives in `first`
 * keep their materials' numbers.
 */
export function changeMaterials<Change>(
  gltf: Gltf,
  first: Iterable<GLTF.IMeshPrimitive>,
  changesOf: (primitive: GLTF.IMeshPrimitive) => (material: number | undefined) => Change | undefined,
  apply: (version: GLTF.IMaterial, change: Change, material: number | undefined) => void,
): void {
  const materials = (gltf.json.materials ??= []);
  const originals = structuredClone(materials);
  const versionsOf = memoize((_material: number | undefined) => new Map<Change | undefined, number | undefined>());
  for (const primitive of new Set([...first, ...gltf.primitives])) {
    const changeOf = changesOf(primitive);
    for (const user of materialUsersOf(primitive)) {
      const { material } = user;
      const [change, versions] = [changeOf(material), versionsOf(material)];
      user.material = getOrInsert(versions, change, () => {
        if (!change && (material === undefined || versions.size === 0)) return material;
        const index = material !== undefined && versions.size === 0 ? material : materials.length;
        const version = (materials[index] = structuredClone(originals[material ?? -1] ?? {}));
        if (change) apply(version, change, material);
        return index;
      });
    }
  }
}
