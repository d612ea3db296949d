import type { GLTF } from '@gltf-transform/core';
import { distinctNames } from '../../model/distinct-names.ts';
import { entryOf } from './check-gltf.ts';
import { VARIANTS } from './extensions.ts';

interface Mapping {
  material: number;
  variants?: number[];
}

export const variantMappingsOf = ({ extensions }: GLTF.IMeshPrimitive): Mapping[] =>
  (extensions?.[VARIANTS] as { mappings?: Mapping[] } | undefined)?.mappings ?? [];

type Variant = Pick<GLTF.IMaterial, 'name' | 'extensions'>;

export const variantsOf = ({ extensions }: GLTF.IGLTF): Variant[] =>
  (extensions?.[VARIANTS] as { variants?: Variant[] } | undefined)?.variants ?? [];

export function variantNamesOf(json: GLTF.IGLTF): string[] {
  return distinctNames(variantsOf(json).map(({ name }, at) => String(name || `Variant ${at + 1}`)));
}

/** All that name a material for a primitive: itself, and then its mappings. */
export const materialUsersOf = (primitive: GLTF.IMeshPrimitive): { material?: number }[] => [
  primitive,
  ...variantMappingsOf(primitive),
];

/** A primitive keeps its own material in a variant that does not map it. */
export function materialIn(variant: number, primitive: GLTF.IMeshPrimitive, json: GLTF.IGLTF): number | undefined {
  const mapping = variant >= 0 && variantMappingsOf(primitive).find(({ variants }) => variants?.includes(variant));
  if (!mapping) return primitive.material;
  entryOf(json.materials, mapping.material, 'material');
  return mapping.material;
}
