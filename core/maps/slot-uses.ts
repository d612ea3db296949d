import type { Factor, Surface } from '../images/mirror.ts';
import type { Treatment } from '../images/treatment.ts';
import { LAYER_MAPS, layerChannelsOf } from '../model/layers.ts';
import { isColourSlot, NORMAL_SLOTS, type MapRef, type Material, type Slot } from '../model/material.ts';

/** Those that a slot reads after its swizzle, where they are not the colours. */
const CHANNELS: Partial<Record<Slot, string>> = { ao: 'r', opacity: 'r', metalrough: 'gb' };

/** How a material reads the image of one of its maps. `readsAlpha` is for an opacity map, which is its alpha if it has one. */
export function useOf({ alphaMode, maps }: Material, slot: Slot, map: MapRef, readsAlpha: boolean): Treatment {
  const { swizzle, isPixelated } = map;
  const lanes = readsAlpha ? 'a' : (layerChannelsOf(slot) ?? CHANNELS[slot] ?? 'rgb');
  const letters = Array.from(lanes, (lane) => swizzle['rgba'.indexOf(lane)]);
  const channels = ['r', 'g', 'b'].filter((letter) => letters.includes(letter)).join('');
  const isNormal = NORMAL_SLOTS.includes(slot) && swizzle.startsWith('rgb');
  const isOpacity = slot === 'opacity' ? !channels : slot === 'diffuse' && alphaMode !== 'opaque' && swizzle[3] === 'a';
  return {
    kind: !channels ? undefined : isColourSlot(slot) ? 'colour' : isNormal ? 'normal' : 'data',
    channels,
    isOpacity,
    cutsHoles: isOpacity && (slot === 'opacity' || alphaMode === 'mask'),
    isExact: slot === 'misc' || (slot === 'opacity' && !isOpacity),
    isPixelated,
    isUnderMask: slot === 'diffuse' && maps.misc?.isCoverage,
  };
}

/** The finish of the layer that a slot's normals bend. Undefined for other slots, and where nothing is reflected. */
export function finishUnder(
  { pbr, maps, extensions }: Material,
  slot: Slot,
): Omit<Surface<MapRef>, 'flatness'> | undefined {
  if (!pbr || !NORMAL_SLOTS.includes(slot)) return undefined;
  if (slot === 'normal')
    return {
      roughness: factorOf(pbr.roughness, maps.roughness ?? maps.metalrough, maps.roughness ? 0 : 1),
      metalness: factorOf(pbr.metalness, maps.metalness ?? maps.metalrough, maps.metalness ? 0 : 2),
    };
  const coat: { clearcoatRoughnessFactor?: number } = extensions?.[LAYER_MAPS.clearcoatNormal.extension] ?? {};
  return {
    roughness: factorOf(coat.clearcoatRoughnessFactor ?? 0, maps.clearcoatRoughness, 1),
    metalness: { value: 0 },
  };
}

function factorOf(value: number, map: MapRef | undefined, lane: number): Factor<MapRef> {
  const letter = map?.swizzle[lane] ?? '1';
  const channel = 'rgba'.indexOf(letter);
  return channel < 0 ? { value: value * Number(letter) } : { value, map, channel, isInverted: map?.isInverted };
}
