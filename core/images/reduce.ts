import { srgbToLinear } from '../model/colour.ts';
import { hasAlpha, type Image } from './image.ts';
import { LINEAR_STEPS, SRGB } from './srgb.ts';
import type { Treatment } from './treatment.ts';

export interface Size {
  width: number;
  height: number;
}

/** The weight of a clear texel's colour. It counts only where all are clear, and so is kept there. */
const CLEAR = 1e-6;

const BYTES = Float32Array.from({ length: 256 }, (_, byte) => byte);
const LINEAR = BYTES.map((byte) => LINEAR_STEPS * srgbToLinear(byte / 255));

/** The largest size of the same shape with no side over `most`. */
export function fittedSize({ width, height }: Size, most: number): Size {
  const scale = Math.min(1, most / Math.max(width, height));
  return { width: Math.max(1, Math.round(width * scale)), height: Math.max(1, Math.round(height * scale)) };
}

/** Each texel is the one at its middle, so no colour is new. */
export function pickTexels(image: Image, { width, height }: Size): Image {
  const pixels = new Uint8Array(4 * width * height);
  for (let y = 0, to = 0; y < height; y++) {
    const row = image.width * Math.floor(((y + 0.5) * image.height) / height);
    for (let x = 0; x < width; x++) {
      const from = 4 * (row + Math.floor(((x + 0.5) * image.width) / width));
      for (let lane = 0; lane < 4; lane++) pixels[to++] = image.pixels[from + lane];
    }
  }
  return { width, height, pixels };
}

/**
 * Each texel is the mean of the area that it covers. Unlike a sharper filter, that neither rings nor reads beyond the
 * edge of the image or of a UV island. Colour is mixed in linear light and by its opacity, and normals keep unit length.
 */
export function reduce(image: Image, { width, height }: Size, { kind, isOpacity }: Treatment): Image {
  const values = kind === 'colour' ? LINEAR : BYTES;
  const isWeighted = isOpacity === true && hasAlpha(image);
  const weights = BYTES.map((alpha) => (isWeighted ? alpha || CLEAR : 1));
  const [across, down] = [image.width / width, image.height / height];
  const source = image.pixels;
  const pixels = new Uint8Array(4 * width * height);
  for (let y = 0, to = 0; y < height; y++) {
    const top = y * down;
    const bottom = Math.min(top + down, image.height);
    for (let x = 0; x < width; x++, to += 4) {
      const left = x * across;
      const right = Math.min(left + across, image.width);
      let red = 0;
      let green = 0;
      let blue = 0;
      let alpha = 0;
      let total = 0;
      for (let row = top | 0; row < bottom; row++) {
        const tall = Math.min(row + 1, bottom) - Math.max(row, top);
        for (let column = left | 0, from = 4 * (row * image.width + column); column < right; column++, from += 4) {
          const area = tall * (Math.min(column + 1, right) - Math.max(column, left));
          const weight = area * weights[source[from + 3]];
          red += weight * values[source[from]];
          green += weight * values[source[from + 1]];
          blue += weight * values[source[from + 2]];
          alpha += area * source[from + 3];
          total += weight;
        }
      }
      store(pixels, to, red / total, green / total, blue / total, kind);
      pixels[to + 3] = alpha / (across * down) + 0.5;
    }
  }
  const result = { width, height, pixels };
  if (isWeighted) fillClearEdges(result);
  return result;
}

function store(
  pixels: Uint8Array,
  at: number,
  red: number,
  green: number,
  blue: number,
  kind: Treatment['kind'],
): void {
  if (kind === 'colour') {
    pixels[at] = SRGB[Math.round(red)];
    pixels[at + 1] = SRGB[Math.round(green)];
    pixels[at + 2] = SRGB[Math.round(blue)];
    return;
  }
  const middle = kind === 'normal' ? 127.5 : 0;
  const x = red - middle;
  const y = green - middle;
  // Normals that cancel out stand upright.
  const z = kind === 'normal' && x * x + y * y + (blue - middle) ** 2 < 1 ? middle : blue - middle;
  const scale = kind === 'normal' ? middle / Math.sqrt(x * x + y * y + z * z) : 1;
  pixels[at] = middle + x * scale + 0.5;
  pixels[at + 1] = middle + y * scale + 0.5;
  pixels[at + 2] = middle + z * scale + 0.5;
}

/** A GPU's filter mixes in the clear texels beside an edge, so those take the colour that shows next to them. */
function fillClearEdges({ width, height, pixels }: Image): void {
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at += 4) {
      if (pixels[at + 3] > 0) continue;
      let best = at;
      for (let row = Math.max(y - 1, 0); row <= Math.min(y + 1, height - 1); row++)
        for (let column = Math.max(x - 1, 0); column <= Math.min(x + 1, width - 1); column++)
          if (pixels[4 * (row * width + column) + 3] > pixels[best + 3]) best = 4 * (row * width + column);
      if (best !== at) pixels.copyWithin(at, best, best + 3);
    }
  }
}

/** The image and each half of it, down to one texel. */
export function mipmapsOf(image: Image, treatment: Treatment): Image[] {
  if (image.width === 1 && image.height === 1) return [image];
  const half = { width: Math.max(image.width >> 1, 1), height: Math.max(image.height >> 1, 1) };
  return [image, ...mipmapsOf(reduce(image, half, treatment), treatment)];
}
