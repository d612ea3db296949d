import type { Treatment } from '../images/treatment.ts';
import { layerChannelsOf } from '../model/layers.ts';
import { isColourSlot, NORMAL_SLOTS, type MapRef, type Material, type Slot } from '../model/material.ts';

/** Those that a slot reads after its swizzle, where they are not the colours. */
const CHANNELS: Partial<Record<Slot, string>> = { ao: 'r', opacity: 'r', metalrough: 'gb' };

/** How a material reads the image of one of its maps. `readsAlpha` is for an opacity map, which is its alpha if it has one. */
export function useOf({ alphaMode }: Material, slot: Slot, map: MapRef, readsAlpha: boolean): Treatment {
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
  };
}
