import { extensionOf } from '../../files/paths.ts';
import { SLOTS, type MapRef, type Slot } from '../../model/material.ts';

/** Every reader of a `.bin` knows the slots up to this one. */
const LAST_SLOT = SLOTS.indexOf('metalrough');
const LATER_IMAGES = ['tif', 'tiff', 'exr', 'avif'];

/** Whether every reader of a `.bin` can draw this map. Export makes a PNG for any other. */
export function isPlainMap(slot: Slot, { asked, found, embedded, isInverted }: MapRef): boolean {
  const extension = extensionOf(embedded ? asked : (found ?? ''));
  return SLOTS.indexOf(slot) <= LAST_SLOT && !isInverted && !LATER_IMAGES.includes(extension);
}
