// Palettes and pixel art, where a model picks single texels, so that a shifted colour covers a whole face.
import type { Image } from './image.ts';

/** An image of up to this many texels is a list of colours. */
const LIST = 256;
const [FEW_COLOURS, MOST_PIXEL_ART_TEXELS] = [32, 1024 * 1024];
/** Each swatch starts with one new texel. A gradient has more: real palettes of them have up to 1 in 170. */
const [MOST_SWATCHES, NOVEL_SHARE] = [1024, 1 / 64];
/** A gradient or a dither steps by up to this much. More is an edge. */
const STEP = 3;
/** About this many rows are looked at. */
const ROWS = 256;

/** Whether it has few texels or few colours. */
export function hasFewColours({ pixels }: Image): boolean {
  if (pixels.length <= 4 * LIST) return true;
  if (pixels.length > 4 * MOST_PIXEL_ART_TEXELS) return false;
  const colours = new Set<number>();
  for (let at = 0, last = -1; at < pixels.length && colours.size <= FEW_COLOURS; at += 4) {
    const colour = (pixels[at] << 16) | (pixels[at + 1] << 8) | pixels[at + 2];
    if (colour !== last) colours.add((last = colour));
  }
  return colours.size <= FEW_COLOURS;
}

/**
 * For a grid of swatches, each plain or a straight gradient, about how many texels one is wide. Otherwise 0. Nearly
 * every texel of such a grid repeats the one above or to its left, and its edges run level or upright.
 */
export function swatchSizeOf({ width, height, pixels }: Image): number {
  const stepOf = (a: number, b: number): number =>
    Math.max(
      Math.abs(pixels[a] - pixels[b]),
      Math.abs(pixels[a + 1] - pixels[b + 1]),
      Math.abs(pixels[a + 2] - pixels[b + 2]),
    );
  let [texels, novel, edges, corners] = [0, 0, 0, 0];
  // The stride is odd, so that it does not keep in step with the swatches.
  const stride = Math.floor(height / ROWS) | 1;
  const mostNovel = Math.max(MOST_SWATCHES / stride, NOVEL_SHARE * (width - 1) * Math.ceil((height - 1) / stride));
  for (let y = 1; y < height && novel <= mostNovel; y += stride) {
    for (let x = 1, at = 4 * (y * width + 1); x < width; x++, at += 4, texels++) {
      const across = stepOf(at, at - 4);
      const down = stepOf(at, at - 4 * width);
      if (across > 0 && down > 0) novel++;
      if (across > STEP || down > STEP) edges++;
      if (across > STEP && down > STEP) corners++;
    }
  }
  return novel <= mostNovel && corners < edges / 5 ? texels / edges : 0;
}
