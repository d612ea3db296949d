// Dirt that lies on the UV set of a material's own maps.

import { between, IDENTITY, LARGEST_SIDE, paintAll, sizeUnder, type Layer } from '../../images/align.ts';
import type { Image } from '../../images/image.ts';
import { filledWith, painterOf } from '../../images/resample.ts';

/** The size at which the tile from 0 to 1 holds these layers and dirt of `dirtSize`, and whether that is too small for them. */
export function tileSizeFor(
  layers: Layer[],
  dirtSize: number,
): { width: number; height: number; losesDetail: boolean } {
  const most = Math.max(LARGEST_SIDE, dirtSize, ...layers.flatMap(({ image }) => [image.width, image.height]));
  const sides = [0, 1].map((axis) => Math.max(...layers.map((layer) => sidesOf(layer)[axis])));
  // A whole multiple keeps the artist's texels on their grid.
  const [width, height] = sides.map((side) => Math.min(side * Math.max(Math.round(dirtSize / side), 1), most));
  return { width, height, losesDetail: sides.some((side) => side > most) };
}

/** Its texels across and down the tile from 0 to 1. */
function sidesOf({ image, layout }: Layer): number[] {
  return image.pixels.length === 4 ? [1, 1] : sizeUnder(image, layout.transform).map((side) => Math.round(side) || 1);
}

/** The tile from 0 to 1, with no transform. */
export function tileOf(layer: Layer, width: number, height: number): Image {
  const { image, layout } = layer;
  if (image.pixels.length === 4) return filledWith(image.pixels, width, height);
  const place = between(IDENTITY, layout.transform);
  if (place === IDENTITY && image.width === width && image.height === height) return image;
  const [across, down] = sidesOf(layer);
  const paint = painterOf(image, layout, Math.min(across / width, down / height));
  const target = filledWith([0, 0, 0, 0], width, height);
  paintAll(target, paint, place);
  return target;
}
