import { quat } from 'gl-matrix';
import { POSE_RANGES, type Pose, type Track } from '../model/clip.ts';

const SAMPLES_A_SECOND = 30;
/** Bounds the work for a file whose keys lie hours apart. */
const MOST_SAMPLES = 4000;

/** The times of all the keys, rising. With `fills`, the gaps are filled at the rate of a video. */
export function sampleTimes(keyTimes: ArrayLike<number>[], fills: boolean): Float32Array {
  const keys = Float32Array.from(new Set(keyTimes.flatMap((times) => Array.from(times, Math.fround))))
    .filter(Number.isFinite)
    .sort();
  if (!fills || keys.length < 2) return keys;
  const rate = Math.min(SAMPLES_A_SECOND, MOST_SAMPLES / (keys[keys.length - 1] - keys[0]));
  const filled = Array.from(keys).flatMap((time, key) => {
    const gap = (keys[key + 1] ?? time) - time;
    const length = Math.max(1, Math.round(gap * rate));
    return Array.from({ length }, (_, step) => time + (gap * step) / length);
  });
  return Float32Array.from(new Set(filled.map(Math.fround)));
}

/** Tracks for a motion that a Track cannot hold as the file gives it, such as a turn about a pivot. */
export function sampleMotion(node: number, times: Float32Array, poseAt: (time: number) => Pose): Track[] {
  const poses = Array.from(times, poseAt);
  return (['translation', 'rotation', 'scale'] as const).map((path) => {
    const keys = poses.map((pose) => pose.slice(...POSE_RANGES[path]));
    // A quaternion and its opposite are the same turn, but not every engine takes the short way between keys.
    for (let key = 1; path === 'rotation' && key < keys.length; key++) {
      if (quat.dot(keys[key - 1] as quat, keys[key] as quat) < 0) keys[key] = keys[key].map((value) => -value);
    }
    return { node, path, interpolation: 'linear', times, values: Float32Array.from(keys.flat()) };
  });
}

export function sampleWeights(node: number, times: Float32Array, weightsAt: (time: number) => number[]): Track {
  const values = Float32Array.from(Array.from(times, weightsAt).flat());
  return { node, path: 'weights', interpolation: 'linear', times, values };
}
