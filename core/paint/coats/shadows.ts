// Shadows and panel lines that are painted into a map can be darker than any tolerance that keeps a grey part out of a
// white one. They are told by their shape: a shadow darkens gradually, and a line is thin.

import { wordsOf, type Image } from '../../images/image.ts';
import type { Rgb } from '../../model/material.ts';
import { shadeTest } from '../regions/likeness.ts';
import { edgeWidthOf, isFlat } from './ramps.ts';

/** How many times the tolerance a shadow may be unlike its paint. */
const DEEPEST = 3.5;
/** The most by which a shadow darkens from one texel to the next, in bytes. A larger step is an edge. */
const STEEPEST = 9;
/** A shadow ends after so many texels that are no darker. */
const MOST_LEVEL_STEPS = 3;

/** A copy of `unlike` in which the shadows that adjoin a region are within its tolerance. */
export function withShadows(image: Image, unlike: Uint8Array, paint: Rgb, tolerance: number): Uint8Array {
  const { width, pixels } = image;
  const [widened, colours, widest] = [unlike.slice(), wordsOf(pixels), 3 * edgeWidthOf(image)];
  const isShadeColour = shadeTest(paint, tolerance, colours.length);
  const isShade = (at: number): boolean => {
    if (at < 0 || at >= widened.length || unlike[at] <= tolerance || unlike[at] > DEEPEST * tolerance) return false;
    return isShadeColour(colours[at]);
  };
  const isThin = (at: number, step: number): boolean => {
    let ahead = 1;
    let behind = 1;
    while (ahead <= widest && isShade(at + ahead * step)) ahead++;
    while (ahead + behind <= widest && isShade(at - behind * step)) behind++;
    return ahead + behind <= widest;
  };
  const lightOf = (at: number): number => (pixels[4 * at] + 2 * pixels[4 * at + 1] + pixels[4 * at + 2]) >> 2;
  /** The soft edge of a part that is too dark for a shadow is as thin as a line. */
  const fallsToPart = (at: number, step: number): boolean => {
    let end = at;
    while (isShade(end) && lightOf(end + step) < lightOf(end)) end += step;
    return unlike[end] > DEEPEST * tolerance && unlike[end + edgeWidthOf(image) * step] > DEEPEST * tolerance;
  };
  const isLine = (at: number, step: number): boolean =>
    !isFlat(image, at) && isThin(at, step) && ![1, -1, width, -width].some((way) => fallsToPart(at, way));

  // Each entry is a texel, the darkest that the way to it has been, and the steps since then.
  const queue: number[] = [];
  const enter = (from: number, step: number, darkest: number, levelSteps: number): void => {
    const at = from + step;
    if (!isShade(at) || widened[at] <= tolerance) return;
    const light = lightOf(at);
    const level = light < darkest ? 0 : levelSteps + 1;
    const isGradual = Math.abs(lightOf(from) - light) <= STEEPEST && level <= MOST_LEVEL_STEPS;
    if (!isGradual && !isLine(at, step)) return;
    widened[at] = tolerance;
    queue.push(at, Math.min(darkest, light), level);
  };
  const spreadFrom = (at: number, darkest: number, levelSteps: number): void => {
    if (at % width > 0) enter(at, -1, darkest, levelSteps);
    if ((at + 1) % width > 0) enter(at, 1, darkest, levelSteps);
    enter(at, -width, darkest, levelSteps);
    enter(at, width, darkest, levelSteps);
  };
  const last = widened.length - 1;
  const runsOn = (at: number, step: number): boolean => {
    if (!(unlike[at + widest * step] <= tolerance / 2)) return false;
    let steps = 1;
    while (steps < widest && unlike[at + steps * step] <= tolerance) steps++;
    return steps === widest;
  };
  /** A speck of the paint's colour, in the grain of another part, has no shadows. */
  const isOfBody = (at: number): boolean => runsOn(at, 1) || runsOn(at, -1) || runsOn(at, width) || runsOn(at, -width);
  const seedRow = (start: number, end: number): void => {
    for (let at = start; at < end; at++) {
      if (unlike[at] > tolerance) continue;
      const beside = Math.max(unlike[Math.max(at - 1, 0)], unlike[Math.min(at + 1, last)]);
      if (
        Math.max(beside, unlike[Math.max(at - width, 0)], unlike[Math.min(at + width, last)]) > tolerance &&
        isOfBody(at)
      )
        spreadFrom(at, lightOf(at), 0);
    }
  };
  for (let start = 0; start <= last; start += width) seedRow(start, start + width);
  for (let next = 0; next < queue.length; next += 3) spreadFrom(queue[next], queue[next + 1], queue[next + 2]);
  return widened;
}
