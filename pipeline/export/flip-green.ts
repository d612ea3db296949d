import { inverted } from '../../core/images/swizzle.ts';
import { onInputError } from '../../core/installation-error.ts';
import { mapsOf, NORMAL_SLOTS, type Material } from '../../core/model/material.ts';
import { withPng, type MapImages } from './map-images.ts';

/**
 * Both formats have green up. Mirrored tangents would not do, since some importers make their own. `areAllDown` is
 * Flip green, and without it only the maps that are known to have green down are flipped.
 */
export async function flipGreen(
  material: Material,
  areAllDown: boolean | undefined,
  images: MapImages,
  warnings: Set<string>,
): Promise<Material> {
  const maps = { ...material.maps };
  for (const [slot, map] of mapsOf(material).filter(([each]) => NORMAL_SLOTS.includes(each))) {
    if (!areAllDown && !(map.isGreenDown && map.found)) continue;
    const flip = async (): Promise<Uint8Array> =>
      images.once(['flip', images.keyOf(slot, map)], async () =>
        images.encode(inverted(await images.read(slot, map), [1])),
      );
    const png = await flip().catch(
      onInputError(({ message }) => void warnings.add(`the green of "${map.asked}" is not flipped: ${message}`)),
    );
    if (png) maps[slot] = { ...withPng(map, png), isGreenDown: undefined };
  }
  return { ...material, maps };
}
