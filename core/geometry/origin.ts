import { boundsOf, centreOf, diagonalOf, type Bounds } from '../model/bounds.ts';
import type { Vec3 } from '../model/model.ts';

/** This many diagonals out, a float has lost six bits of the shape. */
const FAR = 64;
const SAMPLE = 64;

/** A round place near a box that lies far out for its size. A float holds it exactly, so any engine can go there. */
export function originNear(bounds: Bounds): Vec3 | undefined {
  const [centre, diagonal] = [centreOf(bounds), diagonalOf(bounds)];
  if (!(Math.max(...centre.map(Math.abs)) > FAR * diagonal)) return undefined;
  const step = 2 ** Math.ceil(Math.log2(diagonal || 1));
  const origin = centre.map((value) => Math.fround(step * Math.round(value / step)) + 0) as Vec3;
  return origin.every(Number.isFinite) && origin.some(Boolean) ? origin : undefined;
}

/** What these doubles, three a vertex, should count from. Undefined where floats keep their shape. */
export function findOrigin(positions: ArrayLike<number>): Vec3 | undefined {
  // If the first few are not far out for the room that they take, neither is the whole, and that saves a pass over it.
  const length = Math.min(positions.length, 3 * SAMPLE);
  const first = boundsOf(Float64Array.from({ length }, (_, at) => positions[at]));
  if (first.min.every((value) => Math.abs(value) < (FAR - 1) * diagonalOf(first))) return undefined;
  const origin = originNear(boundsOf(positions));
  for (let at = 0; origin && at < positions.length; at++) {
    if (Math.abs(Math.fround(positions[at]) - positions[at]) > 0) return origin;
  }
  return undefined;
}

/** The positions as floats that count from `origin`. */
export function relativeTo(origin: Vec3 | undefined, positions: ArrayLike<number>): Float32Array {
  if (!origin) return new Float32Array(positions);
  const floats = new Float32Array(positions.length);
  for (let at = 0; at < floats.length; at++) floats[at] = positions[at] - origin[at % 3];
  return floats;
}
