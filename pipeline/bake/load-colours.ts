import type { ColourMap } from '../../core/bake/subject.ts';
import type { FileSource } from '../../core/files/file-source.ts';
import type { Material } from '../../core/model/material.ts';
import { leavingOut, MapImages } from '../export/map-images.ts';

/** The base colour map of each material that has one. */
export async function loadColours(
  materials: Material[],
  files: FileSource,
): Promise<{ colours: (ColourMap | undefined)[]; warnings: string[] }> {
  const [images, warnings] = [new MapImages(files), new Set<string>()];
  const colours: (ColourMap | undefined)[] = [];
  for (const { maps } of materials) {
    const map = maps.diffuse;
    const image =
      map &&
      (await images
        .once([images.keyOf('diffuse', { ...map, found: map.found ?? '' })], () => images.read('diffuse', map))
        .catch(leavingOut('diffuse', map, warnings)));
    colours.push(map && image && { ...image, uv: map.uv, transform: map.transform, wrap: map.wrap });
  }
  return { colours, warnings: [...warnings] };
}
