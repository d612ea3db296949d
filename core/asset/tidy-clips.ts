import { normaliseTurn } from '../animation/turns.ts';
import { spread } from '../geometry/attribute.ts';
import { allFinite } from '../geometry/finite.ts';
import { POSE_RANGES, type Clip, type Track } from '../model/clip.ts';
import type { SceneNode } from '../model/model.ts';
import { soundExtras } from '../model/sound-details.ts';
import type { Warn } from './asset.ts';

/** Keeps the tracks and keys that can be played, one track for each property, and starts no clip before 0. */
export function tidyClips(clips: Clip[], nodes: SceneNode[], warn: Warn): Clip[] {
  return clips.flatMap(({ name, tracks, extras }, index): Clip[] => {
    const start = tracks.reduce((least, { times }) => (times[0] < least && times[0] > -Infinity ? times[0] : least), 0);
    const playable = new Map<string, Track>();
    for (const track of tracks) {
      const node = nodes[track.node];
      const tidy = tidyTrack(track, node, start);
      if (tidy) playable.set(`${track.node} ${track.path}`, tidy);
      else warn(`the animation of the ${track.path} of "${node.name}" is left out: its keys do not fit the node`);
    }
    return playable.size > 0
      ? [{ name: name || `Clip ${index + 1}`, tracks: [...playable.values()], extras: soundExtras(extras) }]
      : [];
  });
}

function tidyTrack(track: Track, { pose, morphWeights }: SceneNode, start: number): Track | undefined {
  const { path, interpolation, values } = track;
  const resting = path === 'weights' ? morphWeights : pose?.slice(...POSE_RANGES[path]);
  const size = (resting?.length ?? 0) * (interpolation === 'cubic' ? 3 : 1);
  if (size === 0 || values.length !== size * track.times.length) return undefined;

  const times = track.times.map((time) => time - start);
  const keys = playableKeysOf(times, values);
  if (keys.length === 0) return undefined;
  const rows = new Int32Array(keys);
  const kept = spread({ size, values, rows });
  if (path === 'rotation' && interpolation !== 'cubic')
    for (let at = 0; at < kept.length; at += 4) normaliseTurn(kept, at);
  return { ...track, times: spread({ size: 1, values: times, rows }), values: kept };
}

/** Those whose times rise from 0, and whose values are all numbers. */
export function playableKeysOf(times: Float32Array, values: Float32Array): number[] {
  const [size, isSound] = [values.length / times.length, allFinite(values)];
  const keys: number[] = [];
  times.forEach((time, key) => {
    const rises = keys.length === 0 ? time >= 0 : time > times[keys[keys.length - 1]];
    if (rises && time < Infinity && (isSound || allFinite(values.subarray(size * key, size * (key + 1)))))
      keys.push(key);
  });
  return keys;
}
