import type { Warn } from '../asset/asset.ts';
import { findOrigin, relativeTo } from '../geometry/origin.ts';
import type { Vec3 } from '../model/model.ts';

/** Rounding shows once it moves a vertex this far, and by this share of the way to the one before. */
const [COARSE_STEP, COARSE_SHARE] = [0.01, 0.01];

/** A file's positions as floats that keep their shape, and the place that they then count from. */
export function toFloats(doubles: Float64Array, warn: Warn): { positions: Float32Array; origin?: Vec3 } {
  const attempt = (origin: Vec3 | undefined): { positions: Float32Array; origin?: Vec3; spoiled: number[] } => {
    const positions = relativeTo(origin, doubles);
    return { positions, origin, spoiled: findSpoiled(doubles, positions, origin ?? [0, 0, 0]) };
  };
  let best = attempt(findOrigin(doubles));
  if (best.spoiled.length > 0) {
    // A scan's failed points lie at zero, which makes its box reach all the way there.
    const at = best.spoiled[best.spoiled.length >> 1];
    const other = attempt(Array.from(doubles.subarray(at, at + 3), (value) => Math.fround(Math.round(value))) as Vec3);
    if (other.spoiled.length < best.spoiled.length) best = other;
  }
  if (best.spoiled.length > 0) warn('some of it lies so far from the rest of the model that its shape is rounded');
  return { positions: best.positions, origin: best.origin };
}

/** Where the vertices start that rounding has moved too far. Neighbours in a list are mostly neighbours in space. */
function findSpoiled(doubles: Float64Array, floats: Float32Array, origin: Vec3): number[] {
  const spoiled: number[] = [];
  for (let at = 3; at < doubles.length; at++) {
    if (Math.abs(floats[at]) < COARSE_STEP * 2 ** 24) continue;
    const error = Math.abs(doubles[at] - origin[at % 3] - floats[at]);
    const start = at - (at % 3);
    let gap = 0;
    for (let lane = start; lane < start + 3; lane++) gap += Math.abs(doubles[lane] - doubles[lane - 3]);
    if (gap > 0 && error > COARSE_STEP && error > COARSE_SHARE * gap && error < Infinity) spoiled.push(start);
  }
  return spoiled;
}
