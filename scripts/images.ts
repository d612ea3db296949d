import sharp, { type Sharp } from 'sharp';

export function linearToSrgb(value: number): number {
  return value <= 0.0031308 ? 12.92 * value : 1.055 * value ** (1 / 2.4) - 0.055;
}

/** A square image from RGB bytes, top row first. */
export function squareImage(bytes: Uint8ClampedArray): Sharp {
  const size = Math.sqrt(bytes.length / 3);
  return sharp(bytes, { raw: { width: size, height: size, channels: 3 } });
}
