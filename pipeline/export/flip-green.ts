import { hasGreenDown } from '../../core/images/green-down.ts';
import { inverted } from '../../core/images/swizzle.ts';
import { onInputError } from '../../core/installation-error.ts';
import { mapsOf, NORMAL_SLOTS, type Material } from '../../core/model/material.ts';
import { withPng, type MapImages } from './map-images.ts';

/**
 * Both formats have green up. Mirrored tangents would not do, since some importers make their own. `areAllDown` is
 * Flip green, and without it only the maps that are named as having green down, or show it, are flipped.
 */
export async function flipGreen(
  material: Material,
  areAllDown: boolean,
  images: MapImages,
  warnings: Set<string>,
): Promise<Material> {
  const maps = { ...material.maps };
  for (const [slot, { isGreenDown, mayBeGreenDown, ...map }] of mapsOf(material)) {
    if (!NORMAL_SLOTS.includes(slot) || map.isBaked) continue;
    const isDown = areAllDown || Boolean(isGreenDown && map.found);
    if (!isDown && !mayBeGreenDown) continue;
    const flip = async (): Promise<Uint8Array | undefined> =>
      images.once(['flip', isDown, images.keyOf(slot, map)], async () => {
        const normals = await images.read(slot, map);
        return isDown || hasGreenDown(normals) ? images.encode(inverted(normals, [1])) : undefined;
      });
    const png = await flip().catch(
      onInputError(({ message }) => void warnings.add(`the green of "${map.asked}" is not flipped: ${message}`)),
    );
    maps[slot] = png ? withPng(map, png) : map;
  }
  return { ...material, maps };
}
