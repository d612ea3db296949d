// Carries a model's own maps to the UVs of its simplified form, by baking each as if it were the base colour.

import type { ColourMap } from '../../core/bake/subject.ts';
import { InputError } from '../../core/diagnostic.ts';
import { hasAlpha, type Image } from '../../core/images/image.ts';
import { swizzled } from '../../core/images/swizzle.ts';
import { onInputError } from '../../core/installation-error.ts';
import { getOrInsert } from '../../core/memoize.ts';
import { layerChannelsOf } from '../../core/model/layers.ts';
import type { MapRef, Material, Slot } from '../../core/model/material.ts';
import type { MapImages } from '../export/map-images.ts';
import { framePng } from '../images/frame-png.ts';

/** By material. */
export type SlotMaps = (ColourMap | undefined)[];

/** Bakes the maps into one of three bytes a texel. A material that has none comes out white. */
export type Projector = (maps: SlotMaps) => Promise<Uint8Array>;

/** What the materials have in a slot. A damaged map is an error, since the output could not be mended later. */
export async function readSlot(materials: (Material | undefined)[], slot: Slot, images: MapImages): Promise<SlotMaps> {
  const decoded = new Map<string, Promise<Image>>();
  const read = async (map: MapRef): Promise<ColourMap> => {
    const image = await getOrInsert(decoded, images.keyOf(slot, map), () => images.read(slot, map)).catch(
      onInputError(({ message }) => {
        throw new InputError(`the ${slot} map "${map.asked}" cannot be baked: ${message}`);
      }),
    );
    return { ...image, uv: map.uv, transform: map.transform, wrap: map.wrap };
  };
  const maps: SlotMaps = [];
  for (const map of materials.map((material) => material?.maps[slot]))
    maps.push(map && map.found !== null ? await read(map) : undefined);
  return maps;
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
  const size = Math.sqrt(colours.length / 3);
  const alphas = slot === 'misc' || layerChannelsOf(slot) === 'a' ? await carryAlpha(maps, project) : undefined;
  if (!alphas) return framePng(colours, size);
  const texels = new Uint8Array(4 * alphas.length);
  return framePng(
    texels.map((_, at) => (at % 4 === 3 ? alphas[at >> 2] : colours[at - (at >> 2)])),
    size,
  );
}
