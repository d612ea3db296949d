import { lastKeyAt } from '../../../core/animation/sample-track.ts';
import type { Keyed } from '../../../core/scene/sample-motion.ts';
import type { Warn } from '../../../core/scene/scene.ts';
import { bezierAt } from '../bezier.ts';
import type { FbxRecord, NumberList } from './record.ts';

export const TICKS_A_SECOND = 46_186_158_000;

const FLAG = { step: 0x2, cubic: 0x8, stepsEarly: 0x100, weightedOut: 0x1000000, weightedIn: 0x2000000 };
const FULL_WEIGHT = 9999;

export interface Curve extends Keyed {
  valueAt: (time: number) => number;
}

export function readCurve(record: FbxRecord, warn: Warn): Curve | undefined {
  const times = Float32Array.from(record.listOf('KeyTime'), (ticks) => ticks / TICKS_A_SECOND);
  const values = record.listOf('KeyValueFloat');
  if (times.length === 0 || values.length !== times.length) return undefined;

  if (record.children.some((child) => child.name.endsWith('Extrapolation') && child.textOf('Type') !== 'C'))
    warn('curves that repeat or run on past their keys hold still there instead');

  // Runs of keys share their flags and their four numbers: two slopes, then two weights packed into one.
  const flags = record.listOf('KeyAttrFlags');
  const slopes = asFloats(record.listOf('KeyAttrDataFloat'));
  const weights = new Uint16Array(slopes.buffer);
  const runOfKey = new Int32Array(times.length);
  let first = 0;
  record.listOf('KeyAttrRefCount').forEach((length, run) => runOfKey.fill(run, first, (first += Math.max(0, length))));
  const has = (key: number, flag: number): boolean => (flags[runOfKey[key]] & flag) !== 0;

  const valueAt = (time: number): number => {
    const key = lastKeyAt(times, time);
    const [from, to, span, run] = [values[key], values[key + 1], times[key + 1] - times[key], runOfKey[key]];
    if (key === times.length - 1 || time <= times[key]) return from;
    if (has(key, FLAG.step)) return has(key, FLAG.stepsEarly) ? to : from;
    if (!has(key, FLAG.cubic) || slopes.length <= 4 * run) return from + ((to - from) * (time - times[key])) / span;
    const [leaving, arriving] = [FLAG.weightedOut, FLAG.weightedIn].map(
      (flag, side) => span * (has(key, flag) ? weights[8 * run + 4 + side] / FULL_WEIGHT : 1 / 3),
    );
    return bezierAt(
      [
        [0, from],
        [leaving, from + leaving * slopes[4 * run]],
        [span - arriving, to - arriving * slopes[4 * run + 1]],
        [span, to],
      ],
      time - times[key],
    );
  };
  const isCurved = flags.some((flag) => (flag & FLAG.cubic) !== 0);
  return { times, valueAt, isCurved, holds: (key) => has(key, FLAG.step) && values[key] !== values[key + 1] };
}

/** A text file writes these floats' bits as whole numbers. */
function asFloats(list: NumberList): Float32Array {
  const areBits = !(list instanceof Float32Array) && list.every(Number.isInteger);
  return areBits ? new Float32Array(Int32Array.from(list).buffer) : Float32Array.from(list);
}
