import type { Image } from './image.ts';

/** How far block compression may move a channel that was meant to be constant, or equal to another. */
const TOLERANCE = 16;
/** It is enough to look at about this many texels. */
const SAMPLES = 65_536;

/** In bytes. It is an odd number of texels, so as not to keep to a few columns. */
const strideOf = ({ width, height }: Image): number => 4 * (Math.floor((width * height) / SAMPLES) | 1);

/**
 * Whether a normal map has x in its alpha and y in its green, as DXT5nm has. Those two must make normals, and red must
 * hold nothing: it is black or white, where a true red lies about the middle, or it repeats green.
 */
export function hasXInAlpha(image: Image): boolean {
  const { pixels } = image;
  const stride = strideOf(image);
  const count = Math.ceil(pixels.length / stride);
  const sums = { black: 0, white: 0, grey: 0, tooLong: 0, x: 0, y: 0, z: 0, xx: 0, yy: 0, xy: 0 };
  for (let at = 0; at < pixels.length; at += stride) {
    // A plain normal map is told at once.
    if (at / stride - Math.max(sums.black, sums.white, sums.grey) > 0.01 * count) return false;
    const red = pixels[at];
    const green = pixels[at + 1];
    if (red <= TOLERANCE) sums.black++;
    if (red >= 255 - TOLERANCE) sums.white++;
    if (Math.abs(red - green) <= TOLERANCE && Math.abs(pixels[at + 2] - green) <= TOLERANCE) sums.grey++;
    const x = pixels[at + 3] / 127.5 - 1;
    const y = green / 127.5 - 1;
    if (x * x + y * y > 1.2) sums.tooLong++;
    sums.x += x;
    sums.y += y;
    sums.xx += x * x;
    sums.yy += y * y;
    sums.xy += x * y;
    sums.z += Math.sqrt(Math.max(0, 1 - x * x - y * y));
  }
  if (sums.tooLong > 0.02 * count || sums.z < 0.4 * count) return false;
  if (Math.max(sums.black, sums.white) >= 0.99 * count) return true;

  // A height map with gloss in its alpha is grey too, but is seldom centred, and then its two channels go together.
  const tilt = Math.hypot(sums.x, sums.y) / count;
  if (sums.grey < 0.99 * count || tilt > 0.1) return false;
  const areUnrelated = Math.abs(sums.xy) < 0.3 * Math.sqrt(sums.xx * sums.yy) && sums.xx > 0.1 * sums.yy;
  return (tilt < 0.04 && sums.z > 0.95 * count && areUnrelated) || areSlopes(image);
}

/** On any surface, the slope across changes downwards as the slope downwards changes across. */
function areSlopes(image: Image): boolean {
  const { width, pixels } = image;
  const change = (at: number, step: number): number =>
    pixels[(at + step) % pixels.length] - pixels[(at + pixels.length - step) % pixels.length];
  const sums = { xDown: 0, yAcross: 0, product: 0, xAcross: 0, yDown: 0 };
  for (let at = 0, stride = strideOf(image); at < pixels.length; at += stride) {
    const [xDown, yAcross] = [change(at + 3, 4 * width), change(at + 1, 4)];
    sums.xDown += xDown ** 2;
    sums.yAcross += yAcross ** 2;
    sums.product += xDown * yAcross;
    sums.xAcross += change(at + 3, 4) ** 2;
    sums.yDown += change(at + 1, 4 * width) ** 2;
  }
  // Neither changes on straight ridges.
  const areRidges = sums.xDown + sums.yAcross < 0.2 * (sums.xAcross + sums.yDown) && sums.xAcross > 0.01 * sums.yDown;
  return areRidges || Math.abs(sums.product) > 0.2 * Math.sqrt(sums.xDown * sums.yAcross);
}
