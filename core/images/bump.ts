import { halfValues } from './half.ts';
import { isHalfImage, type Bitmap, type Image } from './image.ts';

/** JPEG leaves a little colour in a grey picture. A normal map is far bluer than this. */
const GREY_TOLERANCE = 12;
/** At a scale of 1, white stands this share of the image's width above black. */
const RELIEF = 1 / 64;

export function isGrey({ pixels }: Image): boolean {
  for (let at = 0; at < pixels.length; at += 4) {
    const green = pixels[at + 1];
    if (Math.abs(pixels[at] - green) > GREY_TOLERANCE || Math.abs(pixels[at + 2] - green) > GREY_TOLERANCE)
      return false;
  }
  return true;
}

/** The green of each pixel, with 1 for white. */
export function heightsOf(bitmap: Bitmap): Float32Array {
  const values = isHalfImage(bitmap) ? halfValues() : Float32Array.from({ length: 256 }, (_, byte) => byte / 255);
  const heights = new Float32Array(bitmap.width * bitmap.height);
  for (let at = 0; at < heights.length; at++) heights[at] = values[bitmap.pixels[4 * at + 1]];
  return heights;
}

/** Turns heights into a tangent-space normal map with green up. The image wraps, as it does on the model. */
export function bumpToNormals({ width, height }: Bitmap, heights: Float32Array, scale: number): Image {
  const normals = new Uint8Array(4 * heights.length);
  // Differences span two texels.
  const steepness = (scale * RELIEF * width) / 2;
  for (let y = 0; y < height; y++) {
    const row = y * width;
    const above = ((y + height - 1) % height) * width;
    const below = ((y + 1) % height) * width;
    for (let x = 0; x < width; x++) {
      const left = x === 0 ? width - 1 : x - 1;
      const right = x === width - 1 ? 0 : x + 1;
      const u = steepness * (heights[row + left] - heights[row + right]) || 0;
      const v = steepness * (heights[below + x] - heights[above + x]) || 0;
      const toByte = 127.5 / Math.sqrt(u * u + v * v + 1);
      const at = 4 * (row + x);
      normals[at] = 128 + u * toByte;
      normals[at + 1] = 128 + v * toByte;
      normals[at + 2] = 128 + toByte;
      normals[at + 3] = 255;
    }
  }
  return { width, height, pixels: normals };
}

/** Fills in the blue of a normal map that stores only x and y. */
export function rebuildZ({ pixels }: Image): void {
  for (let at = 0; at < pixels.length; at += 4) {
    const x = pixels[at] / 127.5 - 1;
    const y = pixels[at + 1] / 127.5 - 1;
    pixels[at + 2] = 128 + 127.5 * Math.sqrt(Math.max(0, 1 - x * x - y * y));
  }
}
