import type { Image } from './image.ts';
import { lengthAt } from './loss.ts';

/**
 * Rounds the grain of a normal map to x and y in steps of so many bytes, with the z that gives unit length. A lossless
 * codec then has few values to store. Smooth areas stay as they are, since they would show bands.
 */
export function withCoarseGrain({ width, height, pixels }: Image, step: number): Image {
  const coarse = new Uint8Array(pixels);
  const row = 4 * width;
  const rounded = (byte: number): number => Math.min(255, Math.max(0, 128 + step * Math.round((byte - 128) / step)));
  // Where a texel lies off the mean of two neighbours, the map is neither flat nor a steady slope.
  const bendOf = (at: number, way: number): number => Math.abs(2 * pixels[at] - pixels[at - way] - pixels[at + way]);
  for (let top = row; top < row * (height - 1); top += row) {
    for (let at = top + 4; at < top + row - 4; at += 4) {
      if (bendOf(at, 4) + bendOf(at + 1, 4) + bendOf(at, row) + bendOf(at + 1, row) < step) continue;
      // No z that follows from x and y points into the surface, as the black between islands does.
      if (pixels[at + 2] < 128) continue;
      const length = lengthAt(pixels, at);
      const x = (coarse[at] = rounded(127.5 + (pixels[at] - 127.5) / length)) - 127.5;
      const y = (coarse[at + 1] = rounded(127.5 + (pixels[at + 1] - 127.5) / length)) - 127.5;
      coarse[at + 2] = 128 + Math.sqrt(Math.max(0, 127.5 ** 2 - x * x - y * y));
    }
  }
  return { width, height, pixels: coarse };
}
