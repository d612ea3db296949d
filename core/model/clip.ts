import type { Extras } from './details.ts';

/** A translation, a rotation as a quaternion (x, y, z, w) and a scale, relative to a node's parent: ten numbers. */
export type Pose = number[];

/** The order of both lists is part of the `.bin` format: add to the end. */
export const TRACK_PATHS = ['translation', 'rotation', 'scale', 'weights'] as const;
export const INTERPOLATIONS = ['linear', 'step', 'cubic'] as const;

/** One animated property of one node, exactly as glTF keeps it. */
export interface Track {
  /** A node that has a `pose`, or for weights one that has `morphWeights`. */
  node: number;
  path: (typeof TRACK_PATHS)[number];
  interpolation: (typeof INTERPOLATIONS)[number];
  /** Seconds, rising from 0 or later. There is at least one. */
  times: Float32Array;
  /** A value for each time. For `cubic` there are three: the tangent in, the value and the tangent out. */
  values: Float32Array;
}

export interface Clip {
  name: string;
  tracks: Track[];
  extras?: Extras;
}

/** Where each path's numbers lie in a Pose. */
export const POSE_RANGES = { translation: [0, 3], rotation: [3, 7], scale: [7, 10] } as const;

/** Copies of its three parts. */
export function splitPose(pose: Pose): Record<keyof typeof POSE_RANGES, number[]> {
  return { translation: pose.slice(0, 3), rotation: pose.slice(3, 7), scale: pose.slice(7, 10) };
}

export function durationOf({ tracks }: Clip): number {
  return tracks.reduce((longest, { times }) => Math.max(longest, times[times.length - 1]), 0);
}

/** The nodes whose pose, or whose morph weights, any of the clips sets. */
export function keyedNodesOf(clips: Clip[] | undefined, what: 'pose' | 'weights'): Set<number> {
  const tracks = (clips ?? []).flatMap((clip) => clip.tracks);
  return new Set(tracks.filter(({ path }) => (path === 'weights') === (what === 'weights')).map(({ node }) => node));
}

/** By name, or else by number from 0. `none` is the model at rest. */
export function findClip(clips: Clip[], choice: string): Clip | undefined {
  if (choice === 'none') return undefined;
  return clips.find(({ name }) => name === choice) ?? (/^\d+$/.test(choice) ? clips.at(Number(choice)) : undefined);
}

/** A number as `findClip` takes it: with zeros in front, for as long as it would be read as a name. */
export function spellClipNumber(clips: Clip[], number: string): string {
  return clips.some(({ name }) => name === number) ? spellClipNumber(clips, `0${number}`) : number;
}
