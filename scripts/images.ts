import sharp, { type Sharp } from 'sharp';

/** A square image from RGB bytes, top row first. */
export function squareImage(bytes: Uint8ClampedArray): Sharp {
  const size = Math.sqrt(bytes.length / 3);
  return sharp(bytes, { raw: { width: size, height: size, channels: 3 } });
}
