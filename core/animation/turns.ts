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
