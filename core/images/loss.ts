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

/** Of the normal whose red is at `at`. */
export function lengthAt(pixels: Uint8Array, at: number): number {
  const x = pixels[at] - 127.5;
  const y = pixels[at + 1] - 127.5;
  const z = pixels[at + 2] - 127.5;
  return Math.sqrt(x * x + y * y + z * z) / 127.5;
}

/** Of the channels that are read, and the texels that show. */
export function lossOf({ pixels }: Image, { pixels: after }: Image, treatment: Treatment): Loss {
  const { kind, channels, isOpacity = false } = treatment;
  const colours = Array.from(channels, (letter) => errorsOf(pixels, after, 'rgb'.indexOf(letter), isOpacity));
  const alpha = errorsOf(pixels, after, 3, isOpacity);
  return {
    mean: Math.max(0, ...colours.map(({ mean }) => mean)),
    most: Math.max(alpha.most, ...colours.map(({ most }) => most)),
    length: kind === 'normal' ? changeOfLength(pixels, after) : 0,
  };
}

/** A small function, since V8 optimises one soon, and each run calls it only a few times. */
function errorsOf(before: Uint8Array, after: Uint8Array, lane: number, isOpacity: boolean): Omit<Loss, 'length'> {
  let texels = 0;
  let sum = 0;
  let most = 0;
  for (let at = 0; at < before.length; at += 4) {
    if (isOpacity && before[at + 3] === 0) continue;
    const error = Math.abs(before[at + lane] - after[at + lane]);
    texels++;
    sum += error;
    if (error > most) most = error;
  }
  return { mean: sum / (texels || 1), most };
}

function changeOfLength(before: Uint8Array, after: Uint8Array): number {
  let sum = 0;
  for (let at = 0; at < before.length; at += 4) sum += Math.abs(lengthAt(before, at) - lengthAt(after, at));
  return sum / (before.length / 4);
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
