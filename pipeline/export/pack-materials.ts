import { onInputError } from '../../core/installation-error.ts';
import { describeSaving, packMaps, type DecodedMaps } from '../../core/maps/packing.ts';
import { mapsOf, type Material } from '../../core/model/material.ts';
import { packedMapName } from './export-request.ts';
import type { MapImages } from './map-images.ts';

/** Each packed map has its PNG embedded. */
export async function packMaterials(
  sources: Material[],
  output: string,
  images: MapImages,
  warnings: Set<string>,
): Promise<{ materials: Material[]; notes: string[] }> {
  const decoded: DecodedMaps[] = sources.map(() => ({}));
  for (const [index, material] of sources.entries()) {
    for (const [slot, map] of mapsOf(material)) {
      const warn = onInputError(({ message }) => void warnings.add(`"${map.asked}" is not packed: ${message}`));
      if (map.found !== null) decoded[index][slot] = await images.decode(slot, map).catch(warn);
    }
  }
  const packing = packMaps(sources, decoded);
  const pngs = await Promise.all(packing.images.map((image) => images.encode(image)));

  const materials = sources.map((material, index): Material => {
    const maps = { ...material.maps };
    for (const [slot, map] of mapsOf(material)) {
      const place = packing.maps[index][slot];
      if (!place) continue;
      const asked = packedMapName(output, place.image);
      maps[slot] = { ...map, asked, embedded: pngs[place.image], swizzle: place.swizzle };
    }
    return { ...material, maps };
  });
  return { materials, notes: [pngs.length > 0 ? describeSaving(packing) : 'Found no maps to pack.'] };
}
