import { quat } from 'gl-matrix';

/** A quaternion. The axis may have any length, and without one there is no turn. */
export function turnAbout(axis: number[], radians: number): number[] {
  const length = Math.hypot(...axis);
  return length > 0
    ? [...axis.map((value) => (value / length) * Math.sin(radians / 2)), Math.cos(radians / 2)]
    : [0, 0, 0, 1];
}

/** Turns by `inner`, and then by `outer`. */
export function combineTurns(outer: number[], inner: number[]): number[] {
  return quat.multiply([0, 0, 0, 1], outer as quat, inner as quat) as number[];
}
