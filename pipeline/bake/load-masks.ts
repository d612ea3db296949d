import { transmits } from '../../core/bake/roles.ts';
import type { AlphaMask } from '../../core/bake/subject.ts';
import type { FileSource } from '../../core/files/file-source.ts';
import { solidTexels } from '../../core/images/image.ts';
import { valuesOf } from '../../core/images/swizzle.ts';
import { LIMITS } from '../../core/limits.ts';
import { getOrInsert } from '../../core/memoize.ts';
import { mapsOf, type MapRef, type Material, type Slot } from '../../core/model/material.ts';
import { decodeImage, isSurelyOpaque } from '../images/decode-image.ts';
import { onInputError } from '../../core/installation-error.ts';

type Holes = Pick<AlphaMask, 'width' | 'height' | 'solid'>;

/** The holes that the ship shader would cut in each material, and those that a map makes glass. A map that cannot be read cuts none, with a warning. */
export async function loadMasks(
  materials: Material[],
  files: FileSource,
): Promise<{ masks: AlphaMask[][]; warnings: string[] }> {
  const known = new Map<string, Promise<Holes | undefined>>();
  const warnings: string[] = [];
  const masks: AlphaMask[][] = materials.map(() => []);
  for (const [index, material] of materials.entries()) {
    for (const [slot, map] of mapsOf(material)) {
      const isCutOut = material.alphaMode !== 'opaque' && (slot === 'diffuse' || slot === 'opacity');
      if (!isCutOut && !(slot === 'transmission' && transmits(material))) continue;
      const key = `${slot} ${map.found} ${map.asked} ${map.swizzle} ${map.isInverted}`;
      const warn = onInputError(({ message }) => void warnings.push(`"${map.asked}" is baked as solid: ${message}`));
      const holes = await getOrInsert(known, key, () => holesOf(map, slot, files).catch(warn));
      if (holes) masks[index].push({ ...holes, uv: map.uv, transform: map.transform });
    }
  }
  return { masks, warnings };
}

async function holesOf(
  { asked, found, embedded, swizzle, isInverted }: MapRef,
  slot: Slot,
  files: FileSource,
): Promise<Holes | undefined> {
  if (found === null) return undefined;
  const [bytes, name] = embedded ? [embedded, asked] : [files.read(found, LIMITS.binaryBytes), found];
  if (slot === 'diffuse' && (swizzle[3] === '1' || (swizzle[3] === 'a' && (await isSurelyOpaque(bytes, name)))))
    return undefined;
  const image = valuesOf(await decodeImage(bytes, name, 'data'), slot, { swizzle, isInverted });
  const solid = solidTexels(image, slot === 'diffuse' ? 'alpha' : 'red');
  if (slot === 'transmission') solid.forEach((isGlass, at) => (solid[at] = 1 - isGlass));
  return solid.includes(0) ? { width: image.width, height: image.height, solid } : undefined;
}
