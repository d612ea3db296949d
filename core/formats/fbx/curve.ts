import { lastKeyAt } from '../../animation/sample-track.ts';
import type { Warn } from '../../asset/asset.ts';
import type { Keyed, Span } from '../../asset/sample-motion.ts';
import { bezierAt } from '../bezier.ts';
import { extrapolated } from './extrapolation.ts';
import type { FbxRecord, NumberList } from './record.ts';
import { FLAG, has, reachOf, slopesAt, warnOfTangents, type Key } from './slopes.ts';

export interface Curve extends Keyed {
  valueAt: (time: number) => number;
}

/** A curve that repeats or runs on past its keys does so as far as `span` goes. */
export function readCurve(record: FbxRecord, span: Span, ticksASecond: number, warn: Warn): Curve | undefined {
  const curve = readKeys(record, ticksASecond, warn);
  return curve && extrapolated(curve, record, span);
}

function readKeys(record: FbxRecord, ticksASecond: number, warn: Warn): Curve | undefined {
  const times = Float32Array.from(record.listOf('KeyTime'), (ticks) => ticks / ticksASecond);
  const values = record.listOf('KeyValueFloat');
  if (times.length === 0 || values.length !== times.length) return undefined;

  // Runs of keys share their flags and their four numbers.
  const flags = record.listOf('KeyAttrFlags');
  const data = asFloats(record.listOf('KeyAttrDataFloat'));
  flags.forEach((flag, run) => warnOfTangents(flag, data, 4 * run, warn));
  const runOfKey = new Int32Array(times.length);
  let first = 0;
  record.listOf('KeyAttrRefCount').forEach((length, run) => runOfKey.fill(run, first, (first += Math.max(0, length))));
  const keyAt = (at: number): Key => {
    const run = runOfKey[at];
    return { time: times[at], value: values[at], flags: flags[run], data: data.subarray(4 * run, 4 * run + 4) };
  };
  const neighbour = (at: number): Key | undefined => (at in times ? keyAt(at) : undefined);

  const valueAt = (time: number): number => {
    const at = lastKeyAt(times, time);
    if (at === times.length - 1 || time <= times[at]) return values[at];
    const [from, to] = [keyAt(at), keyAt(at + 1)];
    const span = to.time - from.time;
    if (has(from, FLAG.step)) return has(from, FLAG.stepsEarly) ? to.value : from.value;
    if (!has(from, FLAG.cubic)) return from.value + ((to.value - from.value) * (time - from.time)) / span;
    const [leaving, arriving] = [span * reachOf(from, 'leaving'), span * reachOf(from, 'arriving')];
    return bezierAt(
      [
        [0, from.value],
        [leaving, from.value + leaving * slopesAt(neighbour(at - 1), from, to).leaving],
        [span - arriving, to.value - arriving * slopesAt(from, to, neighbour(at + 2)).arriving],
        [span, to.value],
      ],
      time - from.time,
    );
  };
  // A step that comes straight after its key needs samples there, as a bend does.
  const earlyStep = FLAG.step | FLAG.stepsEarly;
  const isCurved = flags.some((flag) => (flag & FLAG.cubic) !== 0 || (flag & earlyStep) === earlyStep);
  const holds = (at: number): boolean => (flags[runOfKey[at]] & FLAG.step) !== 0 && values[at] !== values[at + 1];
  return { times, valueAt, isCurved, holds };
}

/** A text file writes these floats' bits as whole numbers. */
function asFloats(list: NumberList): Float32Array {
  const areBits = !(list instanceof Float32Array) && list.every(Number.isInteger);
  return areBits ? new Float32Array(Int32Array.from(list).buffer) : Float32Array.from(list);
}
