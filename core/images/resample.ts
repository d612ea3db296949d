import type { MapRef, UvTransform, Wrap } from '../model/material.ts';
import type { Image } from './image.ts';
import { shrink } from './shrink.ts';

/** Writes the texels from `from` up to `to` of a row. `place` takes shares of the target to shares of the source, v up. */
export type RowPainter = (target: Image, place: UvTransform, row: number, from: number, to: number) => void;

/** Filters as a GPU would, so the copy draws the same. `reduction` is how many source texels one of the target spans. */
export function painterOf(image: Image, sampling: Pick<MapRef, 'wrap' | 'isPixelated'>, reduction: number): RowPainter {
  const { width, height, pixels } = shrink(image.pixels, { ...image, channels: 4 }, Math.floor(reduction));
  const { wrap, isPixelated } = sampling;
  return (target, [a, b, c, d, e, f], row, from, to) => {
    const v = 1 - (row + 0.5) / target.height;
    const result = target.pixels;
    for (let column = from, at = 4 * (row * target.width + from); column < to; column++) {
      const u = (column + 0.5) / target.width;
      let x = (a * u + b * v + c) * width - 0.5;
      let y = (1 - (d * u + e * v + f)) * height - 0.5;
      if (isPixelated) [x, y] = [Math.round(x), Math.round(y)];
      const across = x - Math.floor(x);
      const down = y - Math.floor(y);
      const left = 4 * wrapped(Math.floor(x), width, wrap[0]);
      const right = 4 * wrapped(Math.floor(x) + 1, width, wrap[0]);
      const above = 4 * width * wrapped(Math.floor(y), height, wrap[1]);
      const below = 4 * width * wrapped(Math.floor(y) + 1, height, wrap[1]);
      for (let lane = 0; lane < 4; lane++) {
        const top = pixels[above + left + lane] * (1 - across) + pixels[above + right + lane] * across;
        const bottom = pixels[below + left + lane] * (1 - across) + pixels[below + right + lane] * across;
        result[at++] = top + down * (bottom - top) + 0.5;
      }
    }
  };
}

export function wrapped(at: number, size: number, wrap: Wrap): number {
  if (at >= 0 && at < size) return at;
  if (wrap === 'clamp') return at < 0 ? 0 : size - 1;
  const period = wrap === 'mirror' ? 2 * size : size;
  const inside = ((at % period) + period) % period;
  return inside < size ? inside : period - 1 - inside;
}

/** One texel, with the mean of each channel. */
export function meanOf(image: Image): Image {
  return shrink(image.pixels, { ...image, channels: 4 }, Math.max(image.width, image.height));
}

export function filledWith(texel: ArrayLike<number>, width = 1, height = 1): Image {
  const pixels = new Uint8Array(4 * width * height);
  new Uint32Array(pixels.buffer).fill(new Uint32Array(Uint8Array.from(texel).buffer)[0]);
  return { width, height, pixels };
}
