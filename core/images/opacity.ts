import { hasAlpha, type Image } from './image.ts';

const WHITE: Image = { width: 1, height: 1, pixels: new Uint8Array(4).fill(255) };

/** An opacity map is its alpha if it has one, and else its red. */
export function opacityChannelOf(image: Image): 'red' | 'alpha' {
  return hasAlpha(image) ? 'alpha' : 'red';
}

/** A colour map whose alpha is no more than the opacity map allows. It is as wide and as high as either. */
export function withOpacity(colour: Image | undefined = WHITE, opacity: Image): Image {
  const [width, height] = [Math.max(colour.width, opacity.width), Math.max(colour.height, opacity.height)];
  const [pixels, mask] = [enlarged(colour, width, height), enlarged(opacity, width, height)];
  const lane = opacityChannelOf(opacity) === 'red' ? 0 : 3;
  for (let at = 0; at < pixels.length; at += 4) pixels[at + 3] = Math.min(pixels[at + 3], mask[at + lane]);
  return { width, height, pixels };
}

/** Filtered as a GPU would, so it draws the same. Always a copy. */
function enlarged({ width, height, pixels }: Image, newWidth: number, newHeight: number): Uint8Array {
  if (width === newWidth && height === newHeight) return new Uint8Array(pixels);
  const [columns, rows] = [neighbours(width, newWidth), neighbours(height, newHeight)];
  const result = new Uint8Array(4 * newWidth * newHeight);
  let at = 0;
  for (const row of rows) {
    for (const { before, after, share } of columns) {
      for (let lane = 0; lane < 4; lane++) {
        const [above, below] = [4 * width * row.before + lane, 4 * width * row.after + lane];
        const top = pixels[above + 4 * before] * (1 - share) + pixels[above + 4 * after] * share;
        const bottom = pixels[below + 4 * before] * (1 - share) + pixels[below + 4 * after] * share;
        result[at++] = Math.round(top + row.share * (bottom - top));
      }
    }
  }
  return result;
}

function neighbours(size: number, newSize: number): { before: number; after: number; share: number }[] {
  return Array.from({ length: newSize }, (_, at) => {
    const place = Math.max(0, ((at + 0.5) * size) / newSize - 0.5);
    return { before: Math.floor(place), after: Math.min(Math.floor(place) + 1, size - 1), share: place % 1 };
  });
}
