import type { GLTF } from '@gltf-transform/core';
import type { Warn } from '../../../asset/asset.ts';
import { getOrInsert } from '../../../memoize.ts';
import { isCount } from '../check-gltf.ts';
import { VARIANTS } from '../extensions.ts';
import type { Gltf } from '../gltf.ts';
import { variantMappingsOf } from '../variants.ts';
import { EMPTY } from './repair-structure.ts';

export function repairVariants({ json, primitives }: Gltf, note: Warn): void {
  const root = (json.extensions?.[VARIANTS] ?? { variants: [] }) as { variants: { name?: string }[] };
  const listed = root.variants.length;
  const added = new Map<number, number>();
  const numberOf = (variant: number): number =>
    isCount(variant) && variant >= listed ? getOrInsert(added, variant, () => root.variants.push({}) - 1) : variant;
  for (const primitive of primitives) if (primitive.extensions?.[VARIANTS]) repairMappings(primitive, numberOf, note);
  if (added.size > 0) json.extensions = { ...json.extensions, [VARIANTS]: root };

  root.variants.forEach((variant, at) => {
    if (variant.name !== undefined) return;
    variant.name = `Variant ${at + 1}`;
    note('variants that were not listed or had no name, and are now named by their number');
  });
}

function repairMappings(primitive: GLTF.IMeshPrimitive, numberOf: (variant: number) => number, note: Warn): void {
  const { extensions = {} } = primitive;
  const mapped = new Set<number>();
  const mappings = variantMappingsOf(primitive).filter((mapping) => {
    const { variants = [] } = mapping;
    // A reader takes the first that it finds.
    mapping.variants = variants.map(numberOf).filter((variant) => !mapped.has(variant) && mapped.add(variant));
    if (variants.length === 0) note(EMPTY);
    else if (mapping.variants.length < variants.length)
      note('a variant that was mapped twice, and keeps its first material');
    return mapping.variants.length > 0;
  });
  if (mappings.length > 0) Object.assign(extensions[VARIANTS] as object, { mappings });
  else {
    delete extensions[VARIANTS];
    note(EMPTY);
  }
}
