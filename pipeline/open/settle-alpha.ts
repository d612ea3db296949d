import type { FileSource } from '../../core/files/file-source.ts';
import { hasHalfTones } from '../../core/images/half-tones.ts';
import { onInputError } from '../../core/installation-error.ts';
import { mapsOf, mayBlend, type Material } from '../../core/model/material.ts';
import { isSurelyOpaque } from '../images/decode-image.ts';
import { bytesOf, imageRequestFor, loadImage, type ImageRequest } from '../images/load-image.ts';
import { getOrInsert } from '../../core/memoize.ts';

/** Makes glass of the materials that leave it to their pixels. A map that cannot be read is reported where it is used. */
export async function settleAlpha(materials: Material[], files: FileSource): Promise<Material[]> {
  const known = new Map<unknown, Map<string, Promise<boolean>>>();
  const settled = [...materials];
  for (const [index, material] of materials.entries()) {
    for (const [slot, map] of mayBlend(material) ? mapsOf(material) : []) {
      const request = map.mayBlend && imageRequestFor(slot, map);
      if (!request) continue;
      const readings = getOrInsert(known, map.embedded ?? map.found, () => new Map<string, Promise<boolean>>());
      const judge = (): Promise<boolean> => isGlass(request, files).catch(onInputError(() => false));
      if (await getOrInsert(readings, slot + map.swizzle, judge)) settled[index] = { ...material, alphaMode: 'blend' };
    }
  }
  return settled;
}

async function isGlass(request: ImageRequest, files: FileSource): Promise<boolean> {
  const { opacity, embedded, path } = request;
  if (!opacity) return false;
  if (opacity.slot === 'diffuse' && (await isSurelyOpaque(bytesOf(request, files), embedded?.name ?? path)))
    return false;
  return hasHalfTones(await loadImage(request, files), opacity);
}
