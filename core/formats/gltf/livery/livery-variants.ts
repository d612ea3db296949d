// The variants that stand for kept liveries. Each is marked with the extension, and so told from the file's own.
import type { GLTF } from '@gltf-transform/core';
import { setExtension, VARIANTS } from '../extensions.ts';
import type { Gltf } from '../gltf.ts';
import { LIVERY } from '../livery-extension.ts';
import { materialIn, materialUsersOf, variantMappingsOf, variantsOf } from '../variants.ts';

/**
 * `materials` has, for each painted material, the one that stands for it in each livery. A livery is laid over what
 * the variant `shown` has. Gives the names of the variants.
 */
export function addLiveryVariants(
  gltf: Gltf,
  liveries: string[],
  materials: Map<number, number[]>,
  shown: number,
): string[] {
  const { json } = gltf;
  const own = variantsOf(json);
  const taken = new Set([...own.map(({ name }) => name), ...liveries]);
  const names = liveries.map((livery) => {
    let name = livery;
    if (!own.some((variant) => variant.name === livery)) return name;
    while (taken.has(name)) name += ' (livery)';
    taken.add(name);
    return name;
  });
  setList(json, 'variants', [...own, ...names.map((name) => ({ name, extensions: { [LIVERY]: {} } }))]);
  gltf.declare(VARIANTS);

  for (const primitive of gltf.primitives) {
    const under = materialIn(shown, primitive, json);
    if (under === undefined || (under === primitive.material && !materials.has(under))) continue;
    const added = names.map((_, at) => ({
      material: materials.get(under)?.[at] ?? under,
      variants: [own.length + at],
    }));
    setList(primitive, 'mappings', [...variantMappingsOf(primitive), ...added]);
  }
  return names;
}

/** With the materials that only they had. */
export function removeLiveryVariants(gltf: Gltf): void {
  const { json } = gltf;
  const all = variantsOf(json);
  const own = all.filter(({ extensions }) => !extensions?.[LIVERY]);
  if (own.length === all.length) return;
  const usedMaterials = (): (number | undefined)[] =>
    gltf.primitives.flatMap(materialUsersOf).map((each) => each.material);
  const freed = new Set(usedMaterials());

  for (const primitive of gltf.primitives) {
    const mappings = variantMappingsOf(primitive).flatMap((mapping) => {
      const variants = (mapping.variants ?? []).map((variant) => own.indexOf(all[variant])).filter((at) => at >= 0);
      return variants.length > 0 ? { ...mapping, variants } : [];
    });
    setList(primitive, 'mappings', mappings);
  }
  setList(json, 'variants', own);
  if (own.length === 0) gltf.undeclare(VARIANTS);

  for (const material of usedMaterials()) freed.delete(material);
  const { materials = [] } = json;
  while (freed.has(materials.length - 1)) materials.pop();
  // Another tool has added materials after these, and those keep their numbers.
  for (const index of materials.keys()) if (freed.has(index)) materials[index] = { name: materials[index].name };
}

function setList(owner: GLTF.IProperty, key: 'variants' | 'mappings', list: object[]): void {
  const old = owner.extensions?.[VARIANTS] as object | undefined;
  setExtension(owner, VARIANTS, list.length > 0 ? { ...old, [key]: list } : undefined);
}
