import { quat } from 'gl-matrix';

/** A quaternion. The axis may have any length, and without one there is no turn. */
export function turnAbout(axis: number[], radians: number): number[] {
  const length = Math.hypot(axis[0], axis[1], axis[2]);
  const sine = Math.sin(radians / 2);
  return length > 0
    ? [(axis[0] / length) * sine, (axis[1] / length) * sine, (axis[2] / length) * sine, Math.cos(radians / 2)]
    : [0, 0, 0, 1];
}

/** Turns by `inner`, and then by `outer`. */
export function combineTurns(outer: number[], inner: number[]): number[] {
  return quat.multiply([0, 0, 0, 1], outer as quat, inner as quat) as number[];
}

/** Brings the quaternion that starts there to unit length, in place. One of no length becomes no turn. */
export function normaliseTurn<List extends number[] | Float32Array>(values: List, at = 0): List {
  const length = Math.hypot(values[at], values[at + 1], values[at + 2], values[at + 3]);
  for (let lane = 0; lane < 4; lane++) values[at + lane] = length > 0 ? values[at + lane] / length : Number(lane === 3);
  return values;
}
