import type { FileSource } from '../../core/files/file-source.ts';
import type { Image } from '../../core/images/image.ts';
import { describeSaving, packMaps, type DecodedMaps } from '../../core/maps/packing.ts';
import { getOrInsert, memoize } from '../../core/memoize.ts';
import { mapsOf, type Material } from '../../core/model/material.ts';
import { encodePng } from '../images/encode-png.ts';
import { imageRequestFor, loadImage } from '../images/load-image.ts';
import { packedMapName } from './export-request.ts';
import { onInputError } from '../../core/installation-error.ts';

interface PackedMaterials {
  /** Each packed map has one of `pngs` embedded. */
  materials: Material[];
  pngs: Uint8Array[];
  warnings: string[];
  notes: string[];
}

export async function packMaterials(sources: Material[], output: string, files: FileSource): Promise<PackedMaterials> {
  const byBumpScale = memoize((_source: unknown) => new Map<unknown, Promise<Image>>());
  const warnings = new Set<string>();
  const decoded: DecodedMaps[] = sources.map(() => ({}));
  for (const [index, material] of sources.entries()) {
    for (const [slot, map] of mapsOf(material)) {
      const warn = onInputError(({ message }) => void warnings.add(`"${map.asked}" is not packed: ${message}`));
      const request = imageRequestFor(slot, map);
      const image =
        request &&
        getOrInsert(byBumpScale(map.embedded ?? request.path), request.bumpScale, () => loadImage(request, files));
      decoded[index][slot] = await image?.catch(warn);
    }
  }
  const packing = packMaps(sources, decoded);
  const pngs = await Promise.all(packing.images.map(encodePng));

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
  const note = pngs.length > 0 ? describeSaving(packing) : 'Found no maps to pack.';
  return { materials, pngs, warnings: [...warnings], notes: [note] };
}
