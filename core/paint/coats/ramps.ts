// Where a paint meets another, the texels between them are mixtures. Most are too unlike the paint for any tolerance, and
// left alone they would be a fringe of its old colour.

import { saturate } from '../../arithmetic.ts';
import type { Image } from '../../images/image.ts';

/** `share` of the texel `at` has the colour of the texel `inside`, and the rest that of `outside`. */
export type RampVisitor = (at: number, inside: number, outside: number, share: number) => void;

/** A smaller step in unlikeness is the paint's own grain, and the ramp ends there. */
const LEAST_STEP = 3;
/** How far a texel may be from any mixture of the two, as a share of their difference. Beyond it is a third colour. */
const MOST_ASIDE = 0.3;
/** Ends that differ by less than this, in bytes, are one colour. */
const LEAST_CONTRAST = 12;

/** How many texels a soft edge may span on either side. */
export const edgeWidthOf = ({ width, height }: Image): number =>
  Math.min(3 + Math.floor(Math.max(width, height) / 1024), 6);

/** Part of a square of equal texels, as in a palette or in pixel art. That is a colour of its own, and no mixture. */
export function isFlat({ width, pixels }: Image, at: number): boolean {
  return (
    (areEqual(pixels, at, at - 1) || areEqual(pixels, at, at + 1)) &&
    (areEqual(pixels, at, at - width) || areEqual(pixels, at, at + width))
  );
}

function areEqual(pixels: Uint8Array, at: number, other: number): boolean {
  if (other < 0 || 4 * other >= pixels.length) return false;
  const one = 4 * at;
  const two = 4 * other;
  return pixels[one] === pixels[two] && pixels[one + 1] === pixels[two + 1] && pixels[one + 2] === pixels[two + 2];
}

/** Visits the texels that lie on a slope of `unlike` from `within` or less to more than that. */
export function forEachRamp(image: Image, unlike: Uint8Array, within: number, visit: RampVisitor): void {
  const { width, height, pixels } = image;
  const reach = edgeWidthOf(image);

  const isNearEdge = nearEdges(unlike, within, width, height, reach);
  for (let at = 0; at < unlike.length; at++) {
    if (!isNearEdge[at] || isFlat(image, at)) continue;
    const inside = endOf(unlike, width, at, -1, reach);
    if (inside === at || unlike[inside] > within) continue;
    const outside = endOf(unlike, width, at, 1, reach);
    if (outside === at || unlike[outside] <= within) continue;

    let span = 0;
    let along = 0;
    let own = 0;
    for (let lane = 0; lane < 3; lane++) {
      const whole = pixels[4 * inside + lane] - pixels[4 * outside + lane];
      const part = pixels[4 * at + lane] - pixels[4 * outside + lane];
      span += whole * whole;
      along += whole * part;
      own += part * part;
    }
    if (span < LEAST_CONTRAST ** 2 || own - (along * along) / span > MOST_ASIDE ** 2 * span) continue;
    visit(at, inside, outside, saturate(along / span));
  }
}

/** Follows the steepest way, up for a `sign` of 1. */
function endOf(unlike: Uint8Array, width: number, start: number, sign: number, reach: number): number {
  let at = start;
  for (let steps = 0; steps < reach; steps++) {
    const column = at % width;
    const left = column > 0 ? 1 : 0;
    const right = column < width - 1 ? 1 : 0;
    let best = at;
    let highest = sign * unlike[at] + LEAST_STEP - 1;
    for (let middle = at < width ? at : at - width; middle <= at + width && middle < unlike.length; middle += width) {
      for (let next = middle - left; next <= middle + right; next++) {
        if (sign * unlike[next] <= highest) continue;
        best = next;
        highest = sign * unlike[next];
      }
    }
    if (best === at) break;
    at = best;
  }
  return at;
}

/** Marks the texels within `reach` of where `unlike` crosses `within`, along a row or a column. */
function nearEdges(unlike: Uint8Array, within: number, width: number, height: number, reach: number): Uint8Array {
  const marks = new Uint8Array(unlike.length);
  for (let row = 0, at = 0; row < height; row++) {
    for (let column = 0; column < width; column++, at++) {
      const isIn = unlike[at] <= within;
      if (column > 0 && isIn !== unlike[at - 1] <= within)
        for (let x = Math.max(column - reach, 0); x < Math.min(column + reach, width); x++) marks[at - column + x] = 1;
      if (row > 0 && isIn !== unlike[at - width] <= within)
        for (let y = Math.max(row - reach, 0); y < Math.min(row + reach, height); y++) marks[y * width + column] = 1;
    }
  }
  return marks;
}
