import type { ColourMap } from '../../core/bake/subject.ts';
import type { FileSource } from '../../core/files/file-source.ts';
import type { Image } from '../../core/images/image.ts';
import { getOrInsert } from '../../core/memoize.ts';
import type { MapRef, Material, Slot } from '../../core/model/material.ts';
import { leavingOut, MapImages } from '../export/map-images.ts';

/** By material. */
export type SlotMaps = (ColourMap | undefined)[];

/** Decodes each of a slot's images once. `onFault` gives the `catch` for one that is missing or damaged. */
export async function readMaps(
  maps: (MapRef | undefined)[],
  slot: Slot,
  images: MapImages,
  onFault: (map: MapRef) => (error: unknown) => undefined,
): Promise<SlotMaps> {
  const decoded = new Map<string, Promise<Image>>();
  const read = async (map: MapRef): Promise<ColourMap> => {
    const image = await getOrInsert(decoded, images.keyOf(slot, map), () => images.read(slot, map));
    return { ...image, uv: map.uv, transform: map.transform, wrap: map.wrap };
  };
  const results: SlotMaps = [];
  for (const map of maps) results.push(map && (await read(map).catch(onFault(map))));
  return results;
}

/** The base colour map of each material that has one. */
export async function loadColours(
  materials: Material[],
  files: FileSource,
): Promise<{ colours: SlotMaps; warnings: string[] }> {
  const [maps, warnings] = [materials.map(({ maps }) => maps.diffuse), new Set<string>()];
  const colours = await readMaps(maps, 'diffuse', new MapImages(files), (map) => leavingOut('diffuse', map, warnings));
  return { colours, warnings: [...warnings] };
}
