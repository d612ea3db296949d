import { inverted } from '../../core/images/swizzle.ts';
import { onInputError } from '../../core/installation-error.ts';
import type { Material } from '../../core/model/material.ts';
import { withPng, type MapImages } from './map-images.ts';

/** Both formats have green up. Mirrored tangents would not do, since some importers make their own. */
export async function flipGreen(material: Material, images: MapImages, warnings: Set<string>): Promise<Material> {
  const map = material.maps.normal;
  if (!map) return material;
  const flip = async (): Promise<Uint8Array> =>
    images.once(['flip', images.keyOf('normal', map)], async () =>
      images.encode(inverted(await images.read('normal', map), [1])),
    );
  const png = await flip().catch(
    onInputError(({ message }) => void warnings.add(`the green of "${map.asked}" is not flipped: ${message}`)),
  );
  return png ? { ...material, maps: { ...material.maps, normal: withPng(map, png) } } : material;
}
