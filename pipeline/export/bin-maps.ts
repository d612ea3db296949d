import type { FileSource } from '../../core/files/file-source.ts';
import { isPlainMap } from '../../core/formats/bin/plain-maps.ts';
import { getOrInsert } from '../../core/memoize.ts';
import { mapsOf, NORMAL_SLOTS, type MapRef, type Material } from '../../core/model/material.ts';
import type { Report } from '../textures/shrink-maps.ts';
import { derivedMapName, flippedMapName, type ExportRequest } from './export-request.ts';
import { flipGreen } from './flip-green.ts';
import { MapImages } from './map-images.ts';
import { MapMerger } from './merge-maps.ts';

export interface BinMaps {
  /** Each map that was made has one of `pngs` embedded, and the name that it would have beside the `.bin`. */
  materials: Material[];
  pngs: Uint8Array[];
}

/** Makes the images that a `.bin` needs to draw as the window does. */
export async function makeBinMaps(
  { model, output, settings }: ExportRequest,
  files: FileSource,
  report: Report,
): Promise<BinMaps> {
  const [images, { warnings }] = [new MapImages(files), report];
  const namerOf = (nameAt: typeof flippedMapName): ((map: MapRef) => MapRef) => {
    const names = new Map<Uint8Array, string>();
    return (map) =>
      map.embedded && images.made.has(map.embedded)
        ? { ...map, asked: getOrInsert(names, map.embedded, () => nameAt(output, names.size)) }
        : map;
  };
  const [asFlipped, asDerived] = [flippedMapName, derivedMapName].map(namerOf);

  const materials: Material[] = [];
  for (const [index, source] of model.materials.entries()) {
    const material = await flipGreen(source, settings.flipGreen, images, warnings);
    const merger = new MapMerger(images, model, index, warnings);
    // A map that is missing keeps its path, to be mended later.
    const found = Object.fromEntries(mapsOf(material).filter(([, map]) => map.found !== null));
    const { roughness, metalness } = found;
    const metalrough = (roughness ?? metalness) && (await merger.metalrough({ ...material, maps: found }));
    const maps: Material['maps'] = {};
    for (const [slot, map] of mapsOf({ maps: { ...material.maps, ...(metalrough && { metalrough }) } })) {
      if (map === roughness || map === metalness) continue;
      if (NORMAL_SLOTS.includes(slot) && map.embedded !== source.maps[slot]?.embedded) maps[slot] = asFlipped(map);
      else if (map.found === null || isPlainMap(slot, map)) maps[slot] = asDerived(map);
      else if (await merger.readable(slot, map)) maps[slot] = asDerived(await images.asPng(slot, map));
    }
    materials.push({ ...material, maps });
  }

  const packed = settings.optimizeTextures
    ? await (await import('./pack-materials.ts')).packMaterials(materials, output, images, report)
    : materials;
  return { materials: packed, pngs: [...images.made.keys()] };
}
