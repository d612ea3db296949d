// Where a paint meets another, the texels between them are mixtures. Most are too unlike the paint for any tolerance, and
// left alone they would be a fringe of its old colour.

import type { Image } from '../images/image.ts';

/** `share` of the texel `at` has the colour of the texel `inside`, and the rest that of `outside`. */
export type RampVisitor = (at: number, inside: number, outside: number, share: number) => void;

/** A smaller step in unlikeness is the paint's own grain, and the ramp ends there. */
const LEAST_STEP = 3;
/** How far a texel may be from any mixture of the two, as a share of their difference. Beyond it is a third colour. */
const MOST_ASIDE = 0.3;
/** Ends that differ by less than this, in bytes, are one colour. */
const LEAST_CONTRAST = 12;

/** Part of a square of equal texels, as in a palette or in pixel art. That is a colour of its own, and no mixture. */
export function isFlat({ width, pixels }: Image, at: number): boolean {
  const equals = (other: number): boolean =>
    pixels[4 * other] === pixels[4 * at] &&
    pixels[4 * other + 1] === pixels[4 * at + 1] &&
    pixels[4 * other + 2] === pixels[4 * at + 2];
  return (equals(at - 1) || equals(at + 1)) && (equals(at - width) || equals(at + width));
}

/** Visits the texels that lie on a slope of `far` from `within` or less to more than that. */
export function forEachRamp(image: Image, far: Uint8Array, within: number, visit: RampVisitor): void {
  const { width, height, pixels } = image;
  const reach = Math.min(3 + Math.floor(Math.max(width, height) / 1024), 6);

  /** Follows the steepest way, up for a `sign` of 1. */
  function endOf(start: number, sign: number): number {
    let at = start;
    for (let steps = 0; steps < reach; steps++) {
      const column = at % width;
      let best = at;
      for (let row = at < width ? at : at - width; row <= at + width && row < far.length; row += width)
        for (let next = column > 0 ? row - 1 : row; next <= (column < width - 1 ? row + 1 : row); next++)
          if (sign * far[next] > sign * far[best]) best = next;
      if (sign * (far[best] - far[at]) < LEAST_STEP) break;
      at = best;
    }
    return at;
  }

  const isNearEdge = nearEdges(far, within, width, height, reach);
  for (let at = 0; at < far.length; at++) {
    if (!isNearEdge[at] || isFlat(image, at)) continue;
    const inside = endOf(at, -1);
    if (inside === at || far[inside] > within) continue;
    const outside = endOf(at, 1);
    if (outside === at || far[outside] <= within) continue;

    let [span, along, own] = [0, 0, 0];
    for (let lane = 0; lane < 3; lane++) {
      const whole = pixels[4 * inside + lane] - pixels[4 * outside + lane];
      const part = pixels[4 * at + lane] - pixels[4 * outside + lane];
      span += whole * whole;
      along += whole * part;
      own += part * part;
    }
    if (span < LEAST_CONTRAST ** 2 || own - (along * along) / span > MOST_ASIDE ** 2 * span) continue;
    visit(at, inside, outside, Math.min(Math.max(along / span, 0), 1));
  }
}

/** Marks the texels within `reach` of where `far` crosses `within`, along a row or a column. */
function nearEdges(far: Uint8Array, within: number, width: number, height: number, reach: number): Uint8Array {
  const marks = new Uint8Array(far.length);
  for (let row = 0, at = 0; row < height; row++) {
    for (let column = 0; column < width; column++, at++) {
      const isIn = far[at] <= within;
      if (column > 0 && isIn !== far[at - 1] <= within)
        for (let x = Math.max(column - reach, 0); x < Math.min(column + reach, width); x++) marks[at - column + x] = 1;
      if (row > 0 && isIn !== far[at - width] <= within)
        for (let y = Math.max(row - reach, 0); y < Math.min(row + reach, height); y++) marks[y * width + column] = 1;
    }
  }
  return marks;
}
