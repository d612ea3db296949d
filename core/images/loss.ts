// What an encoding does to an image.
import type { Image } from './image.ts';
import { reduce } from './reduce.ts';
import type { Treatment } from './treatment.ts';

export interface Loss {
  /** The mean error of the channel that fares worst, in steps of a byte. */
  mean: number;
  /** The greatest error of any texel. */
  most: number;
  /** For normals, the mean change of their length. */
  length: number;
}

/** A sample is this many tiles each way. Their side is a multiple of any codec's blocks. */
const [TILES, TILE_SIDE] = [8, 32];

const lengthAt = (pixels: Uint8Array, at: number): number =>
  Math.sqrt((pixels[at] - 127.5) ** 2 + (pixels[at + 1] - 127.5) ** 2 + (pixels[at + 2] - 127.5) ** 2) / 127.5;

/** Of the channels that are read, and the texels that show. */
export function lossOf({ pixels }: Image, { pixels: after }: Image, { kind, channels, isOpacity }: Treatment): Loss {
  const lanes = Array.from(channels, (letter) => 'rgb'.indexOf(letter));
  const sums = [0, 0, 0];
  let [texels, most, length] = [0, 0, 0];
  for (let at = 0; at < pixels.length; at += 4) {
    if (isOpacity && pixels[at + 3] === 0) continue;
    texels++;
    for (const lane of lanes) {
      const error = Math.abs(pixels[at + lane] - after[at + lane]);
      sums[lane] += error;
      most = Math.max(most, error);
    }
    most = Math.max(most, Math.abs(pixels[at + 3] - after[at + 3]));
    if (kind === 'normal') length += Math.abs(lengthAt(pixels, at) - lengthAt(after, at));
  }
  return { mean: Math.max(...sums) / (texels || 1), most, length: length / (texels || 1) };
}

/** The mean error of the channel that fares worst, as it is seen from so far that a patch of this side is one pixel. */
export function shiftOf(before: Image, after: Image, treatment: Treatment, patch: number): number {
  const size = { width: Math.ceil(before.width / patch), height: Math.ceil(before.height / patch) };
  return lossOf(reduce(before, size, treatment), reduce(after, size, treatment), treatment).mean;
}

/** Tiles from all over a large image, on which an encoding can be tried at a small part of the cost. */
export function sampleOf(image: Image): Image {
  const side = TILES * TILE_SIDE;
  const [across, down] = [image.width, image.height].map((length) => Math.floor(length / TILE_SIDE));
  if (across * down <= TILES ** 2) return image;
  const pixels = new Uint8Array(4 * side * side);
  for (let tile = 0; tile < TILES ** 2; tile++) {
    // The golden ratio spreads them evenly, and along no row or column.
    const left = TILE_SIDE * Math.floor(across * ((tile * 0.618034) % 1));
    const top = TILE_SIDE * Math.floor((down * (tile + 0.5)) / TILES ** 2);
    for (let row = 0; row < TILE_SIDE; row++) {
      const from = 4 * ((top + row) * image.width + left);
      const to = 4 * ((Math.floor(tile / TILES) * TILE_SIDE + row) * side + (tile % TILES) * TILE_SIDE);
      pixels.set(image.pixels.subarray(from, from + 4 * TILE_SIDE), to);
    }
  }
  return { width: side, height: side, pixels };
}

/** False for what a normal slot may hold instead: heights, or x and y alone. */
export function holdsNormals(image: Image): boolean {
  const { pixels } = sampleOf(image);
  let [sound, filled] = [0, 0];
  for (let at = 0; at < pixels.length; at += 4) {
    // Bakers leave the space between islands black.
    if (pixels[at] + pixels[at + 1] + pixels[at + 2] === 0) continue;
    filled++;
    if (pixels[at + 2] > 127 && Math.abs(lengthAt(pixels, at) - 1) < 0.25) sound++;
  }
  return sound > filled / 2;
}
