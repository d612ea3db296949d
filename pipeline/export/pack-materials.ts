import { onInputError } from '../../core/installation-error.ts';
import { describeSaving, packMaps, type DecodedMaps } from '../../core/maps/packing.ts';
import { mapsOf, withEachMap, type Material } from '../../core/model/material.ts';
import type { Report } from '../textures/shrink-maps.ts';
import { packedMapName } from './export-request.ts';
import type { MapImages } from './map-images.ts';

/** Each packed map has its PNG embedded. */
export async function packMaterials(
  sources: Material[],
  output: string,
  images: MapImages,
  { warnings, notes }: Report,
): Promise<Material[]> {
  const decoded: DecodedMaps[] = sources.map(() => ({}));
  for (const [index, material] of sources.entries()) {
    for (const [slot, map] of mapsOf(material)) {
      const warn = onInputError(({ message }) => void warnings.add(`"${map.asked}" is not packed: ${message}`));
      if (map.found !== null) decoded[index][slot] = await images.decode(slot, map).catch(warn);
    }
  }
  const packing = packMaps(sources, decoded);
  const pngs = await Promise.all(packing.images.map((image) => images.encode(image)));

  notes.push(pngs.length > 0 ? describeSaving(packing) : 'Found no maps to pack.');
  return sources.map((material, index) =>
    withEachMap(material, (map, slot) => {
      const place = packing.maps[index][slot];
      if (!place) return map;
      return { ...map, asked: packedMapName(output, place.image), embedded: pngs[place.image], swizzle: place.swizzle };
    }),
  );
}
