// Carries a model's own maps to the UVs of its simplified form, by baking each as if it were the base colour.

import { InputError } from '../../core/diagnostic.ts';
import { hasAlpha, type Image } from '../../core/images/image.ts';
import { swizzled } from '../../core/images/swizzle.ts';
import { onInputError } from '../../core/installation-error.ts';
import { getOrInsert } from '../../core/memoize.ts';
import { layerChannelsOf } from '../../core/model/layers.ts';
import type { Material, Slot } from '../../core/model/material.ts';
import { withAlpha } from '../bake/encode-maps.ts';
import { readMaps, type SlotMaps } from '../bake/load-colours.ts';
import type { MapImages } from '../export/map-images.ts';
import { framePng } from '../images/frame-png.ts';

/** Bakes the maps into one of three bytes a texel. A material that has none comes out white. */
export type Projector = (maps: SlotMaps) => Promise<Uint8Array>;

/** What the materials have in a slot. A damaged map is an error, since the output could not be mended later. */
export function readSlot(materials: (Material | undefined)[], slot: Slot, images: MapImages): Promise<SlotMaps> {
  const found = materials.map((material) => (material?.maps[slot]?.found === null ? undefined : material?.maps[slot]));
  return readMaps(found, slot, images, ({ asked }) =>
    onInputError(({ message }) => {
      throw new InputError(`the ${slot} map "${asked}" cannot be baked: ${message}`);
    }),
  );
}

/** A byte a texel. Undefined if none of the maps has any alpha, and `project` adds none. */
export async function carryAlpha(
  maps: SlotMaps,
  project: Projector,
  addsAlpha = false,
): Promise<Uint8Array | undefined> {
  const greys = new Map<Uint8Array, Image | false>();
  const alphas = maps.map((map) => {
    const grey = map && getOrInsert(greys, map.pixels, () => hasAlpha(map) && swizzled(map, 'aaa1'));
    return grey ? { ...map, pixels: grey.pixels } : undefined;
  });
  if (!addsAlpha && !alphas.some(Boolean)) return undefined;
  const texels = await project(alphas);
  return new Uint8Array(texels.length / 3).map((_, at) => texels[3 * at]);
}

/** One PNG for all the materials. */
export async function carrySlot(slot: Slot, maps: SlotMaps, project: Projector): Promise<Uint8Array> {
  const colours = await project(maps);
  const alphas = slot === 'misc' || layerChannelsOf(slot) === 'a' ? await carryAlpha(maps, project) : undefined;
  return framePng(alphas ? withAlpha(colours, alphas) : colours, Math.sqrt(colours.length / 3));
}
