import { quat } from 'gl-matrix';
import type { Track } from '../model/clip.ts';

/** The track's value at a time in seconds. Before its first key and after its last, it holds still. */
export function sampleTrack({ path, interpolation, times, values }: Track, time: number): number[] {
  const slots = interpolation === 'cubic' ? 3 : 1;
  const size = values.length / times.length / slots;
  // For a cubic track, slot -1 is the tangent in and slot 1 the tangent out.
  const valueAt = (key: number, slot = 0): number[] => {
    const start = size * (slots * key + (slots >> 1) + slot);
    return [...values.subarray(start, start + size)];
  };
  const key = lastKeyAt(times, time);
  if (key === times.length - 1 || time <= times[key] || interpolation === 'step') return valueAt(key);

  const span = times[key + 1] - times[key];
  const share = (time - times[key]) / span;
  const [from, to] = [valueAt(key), valueAt(key + 1)];
  if (interpolation === 'linear') {
    if (path === 'rotation') return quat.slerp(from as quat, from as quat, to as quat, share) as number[];
    return from.map((value, at) => value + share * (to[at] - value));
  }
  const [leaving, arriving] = [valueAt(key, 1), valueAt(key + 1, -1)];
  const ease = share * share * (3 - 2 * share);
  const bend = span * share * (1 - share);
  return from.map(
    (value, at) => value + ease * (to[at] - value) + bend * ((1 - share) * leaving[at] - share * arriving[at]),
  );
}

export function lastKeyAt(times: Float32Array, time: number): number {
  let [low, high] = [0, times.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (times[middle] <= time) low = middle;
    else high = middle - 1;
  }
  return low;
}
