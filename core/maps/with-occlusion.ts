import { createMapRef } from '../model/material.ts';
import type { BakedOcclusion, LoadedMaterial } from '../protocol.ts';

/** The window's bake takes the place of the materials' own AO maps. */
export function withOcclusion(materials: LoadedMaterial[], baked: BakedOcclusion | undefined): LoadedMaterial[] {
  return materials.map((material, index) => {
    const map = baked?.maps.find((each) => (each.material ?? index) === index);
    if (!map) return material;
    const ao = { ...createMapRef('Baked', { uv: map.uvSet }), image: map.image, isChosen: false, isBaked: true };
    return { ...material, maps: { ...material.maps, ao } };
  });
}
