import { quat } from 'gl-matrix';
import { POSE_RANGES, type Pose, type Track } from '../model/clip.ts';

const SAMPLES_A_SECOND = 30;
/** Bounds the work for a file whose keys lie hours apart. */
const MOST_SAMPLES = 4000;

/** A key that holds still gets another this many seconds before the next. */
const JUMP = 1e-3;

/** A curve of any kind, as far as the choice of samples goes. */
export interface Keyed {
  times: Float32Array;
  /** Whether straight lines between poses at its keys would miss its motion. */
  isCurved: boolean;
  /** Whether it stays at this key's value until the next. */
  holds: (key: number) => boolean;
}

/** The part of a file's time that a clip plays, in seconds. */
export interface Span {
  start: number;
  end: number;
  /** The file's frames a second, where samples should fall on its frames. */
  frameRate?: number;
}

/** A clip with no end plays to its last key. */
export function spanOf(start = 0, end = 0): Span {
  return { start: start || 0, end: end > start ? end : Infinity };
}

/** Rising times, from the start of the span, at which to sample so that straight lines follow the curves. */
export function sampleTimes(curves: Keyed[], { start, end, frameRate = SAMPLES_A_SECOND }: Span): Float32Array {
  const all = new Set<number>();
  const add = (time: number): unknown => all.add(Math.fround(Math.min(end, Math.max(start, time)) - start));
  for (const { times, holds } of curves) {
    times.forEach((time, key) => {
      add(time);
      if (key > 0 && holds(key - 1)) add(time - JUMP);
    });
  }
  const keys = Float32Array.from(all).filter(Number.isFinite).sort();
  if (keys.length < 2 || !curves.some(({ isCurved }) => isCurved)) return keys;
  const rate = Math.min(frameRate, MOST_SAMPLES / (keys[keys.length - 1] - keys[0]));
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
    const isStill = keys.length > 2 && keys.every((key) => key.every((value, at) => value === keys[0][at]));
    const isKept = (_: unknown, key: number): boolean => !isStill || key === 0 || key === keys.length - 1;
    const values = Float32Array.from(keys.filter(isKept).flat());
    return { node, path, interpolation: 'linear', times: isStill ? times.filter(isKept) : times, values };
  });
}

export function sampleWeights(node: number, times: Float32Array, weightsAt: (time: number) => number[]): Track {
  const values = Float32Array.from(Array.from(times, weightsAt).flat());
  return { node, path: 'weights', interpolation: 'linear', times, values };
}
