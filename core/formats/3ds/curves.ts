import { vec3 } from 'gl-matrix';
import { lastKeyAt } from '../../animation/sample-track.ts';
import { combineTurns, turnAbout } from '../../animation/turns.ts';
import type { Keyed } from '../../asset/sample-motion.ts';
import { tcbChange, type TcbKey } from '../tcb.ts';

export interface Curve extends Keyed {
  at: (time: number) => number[];
}

/** Through the keys, or at `resting` without any. */
export function curveOf(keys: TcbKey[], resting: number[]): Curve {
  const isCurved = keys.length > 2 || keys.some(({ extras }) => extras.some(Boolean));
  return follow(keys, resting, isCurved, (key, change) => keys[key].values.map((value, at) => value + change[at]));
}

/**
 * Each key is an angle and an axis, which turn on from the last key, clockwise, and perhaps several times round. The
 * spline runs through the sum of these turns.
 */
export function turningCurveOf(keys: TcbKey[]): Curve {
  let [sum, reached] = [[0, 0, 0], turnAbout([0, 0, 0], 0)];
  const turns: number[][] = [];
  const summed = keys.map(({ values: [angle, ...axis], ...key }) => {
    turns.push((reached = combineTurns(turnAbout(axis, -angle), reached)));
    sum = vec3.scaleAndAdd([0, 0, 0], sum as vec3, vec3.normalize([0, 0, 0], axis as vec3), -angle) as number[];
    return { ...key, values: sum };
  });
  return follow(summed, [0, 0, 0, 1], keys.length > 1, (key, change) =>
    combineTurns(turnAbout(change, Math.hypot(...change)), turns[key]),
  );
}

function follow(
  keys: TcbKey[],
  resting: number[],
  isCurved: boolean,
  valuesAfter: (key: number, change: number[]) => number[],
): Curve {
  const times = Float32Array.from(keys, ({ time }) => time);
  const at = (time: number): number[] => {
    if (keys.length === 0) return resting;
    const key = lastKeyAt(times, time);
    return valuesAfter(key, tcbChange(keys, key, time === times[key] ? -Infinity : time));
  };
  return { times, isCurved, holds: () => false, at };
}
