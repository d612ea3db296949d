import type { MapRef, Slot } from '../model/material.ts';
import type { Image } from './image.ts';

/** How far from clear and from solid a value may lie and still be either, as JPEG and block compression leave it. */
const NOISE = 10;
const SAMPLES_A_SIDE = 256;
/** Less of the image than this is a smudge. */
const LEAST_SHARE = 1 / 200;

/** How an image is read as opacity. */
export type OpacityReading = Pick<MapRef, 'swizzle'> & { slot: Slot };

/** Whether most of its half-tones fill areas, as in glass or smoke, and do not just soften the edges of a cut-out. */
export function hasHalfTones(image: Image, reading: OpacityReading): boolean {
  const { width, height, pixels } = image;
  const lane = laneOf(image, reading);
  if (lane < 0) return false;
  const isHalfTone = (x: number, y: number): boolean => {
    const value = pixels[4 * (within(y, height) * width + within(x, width)) + lane];
    return value > NOISE && value < 255 - NOISE;
  };
  const [across, down] = [edgeWidth(width), edgeWidth(height)];
  const [stepX, stepY] = [stepAlong(width), stepAlong(height)];
  let [all, halfTones, inAreas] = [0, 0, 0];
  for (let y = 0; y < height; y += stepY) {
    for (let x = 0; x < width; x += stepX, all++) {
      if (!isHalfTone(x, y)) continue;
      halfTones++;
      if (isHalfTone(x - across, y) && isHalfTone(x + across, y) && isHalfTone(x, y - down) && isHalfTone(x, y + down))
        inAreas++;
    }
  }
  return 2 * halfTones > all || (2 * inAreas > halfTones && inAreas >= LEAST_SHARE * all);
}

const within = (at: number, size: number): number => Math.min(Math.max(at, 0), size - 1);

/** In pixels. A tiny image has no room for edges. */
const edgeWidth = (side: number): number => Math.min(side >> 4, Math.max(2, side >> 7));

/** Odd, so as not to keep step with the bars of a fence. */
const stepAlong = (side: number): number => Math.floor(side / SAMPLES_A_SIDE) | 1;

/** The channel that `valuesOf` takes opacity from, or -1 for a constant. */
function laneOf({ pixels }: Image, { slot, swizzle }: OpacityReading): number {
  const alpha = 'rgba'.indexOf(swizzle[3]);
  if (slot === 'diffuse') return alpha;
  for (let at = alpha; alpha >= 0 && at < pixels.length; at += 4) if (pixels[at] !== 255) return alpha;
  return 'rgba'.indexOf(swizzle[0]);
}
