import type { Image } from './image.ts';

const MOST_SAMPLES = 60_000;
/** A smaller change, summed over two texels, may be rounding. */
const LEAST_CHANGE = 3;
const LEAST_VOTES = 100;
/** By what share of the votes down must lead. Noise and cloth come out near 0, and most maps beyond a half. */
const LEAST_LEAD = 0.25;

/**
 * Whether the pixels of a normal map show that its green points down. The slopes of a real surface have no curl, so red
 * changes down the image as green does across it, with a sign that tells which way green points. False if in doubt.
 */
export function hasGreenDown({ width, height, pixels, isGreenUp }: Image & { isGreenUp?: boolean }): boolean {
  if (isGreenUp) return false;
  // An odd step does not fall in with JPEG's blocks.
  const step = Math.round(Math.sqrt((width * height) / MOST_SAMPLES)) | 1;
  let [votes, lead] = [0, 0];
  for (let y = 0; y < height - 1; y += step) {
    for (let x = 0; x < width - 1; x += step) {
      const top = 4 * (y * width + x);
      const bottom = top + 4 * width;
      const red = pixels[bottom] + pixels[bottom + 4] - pixels[top] - pixels[top + 4];
      const green = pixels[top + 5] + pixels[bottom + 5] - pixels[top + 1] - pixels[bottom + 1];
      if (Math.abs(red) < LEAST_CHANGE || Math.abs(green) < LEAST_CHANGE) continue;
      votes++;
      lead += Math.sign(red * green);
    }
  }
  return votes >= LEAST_VOTES && lead > LEAST_LEAD * votes;
}
