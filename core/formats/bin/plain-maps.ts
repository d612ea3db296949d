import { extensionOf } from '../../files/paths.ts';
import type { MapRef, Slot } from '../../model/material.ts';

/** The first readers of a `.bin` skip these, and draw the same from a metalrough map. */
const MERGED_SLOTS: Slot[] = ['roughness', 'metalness'];
const LATER_IMAGES = ['tif', 'tiff', 'exr', 'avif'];

/** Whether a `.bin` can hold this map as it is. Export makes a PNG for any other. */
export function isPlainMap(slot: Slot, map: MapRef): boolean {
  const { asked, found, embedded, isInverted, isGreenDown = map.mayBeGreenDown } = map;
  const extension = extensionOf(embedded ? asked : (found ?? ''));
  return !MERGED_SLOTS.includes(slot) && !isInverted && !isGreenDown && !LATER_IMAGES.includes(extension);
}
