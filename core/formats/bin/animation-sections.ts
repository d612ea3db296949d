import { allFinite } from '../../geometry/finite.ts';
import { INTERPOLATIONS, POSE_RANGES, TRACK_PATHS, type Clip } from '../../model/clip.ts';
import type { Model, SceneNode } from '../../model/model.ts';
import { record, type Section } from './layout.ts';
import { Pool } from './pool.ts';
import { damaged, itemAt, type Sections } from './sections.ts';

export function writeAnimation({ nodes, joints = [], clips = [] }: Model, text: Pool<string>): Section[] {
  const keys = new Pool((values: Float32Array) => values);
  const tracks = clips.flatMap((clip, index) =>
    clip.tracks.flatMap(({ node, path, interpolation, times, values }) => {
      const kind = [TRACK_PATHS.indexOf(path), INTERPOLATIONS.indexOf(interpolation)];
      return record([index, node, ...kind, keys.offsetOf(times), times.length, keys.offsetOf(values), values.length]);
    }),
  );
  return [
    ['POSE', nodes.flatMap(({ pose }, node) => (pose ? record([node], pose) : []))],
    [
      'MWGT',
      nodes.flatMap(({ morphWeights = [] }, node) => morphWeights.flatMap((weight) => record([node], [weight]))),
    ],
    ['BONE', joints.flatMap(({ node, inverseBind }) => record([node], inverseBind))],
    ['CLIP', clips.flatMap(({ name }) => record([text.offsetOf(name)]))],
    ['TRAK', tracks],
    ['KEYS', keys.pieces],
  ];
}

/** Also gives the nodes their poses and morph weights. */
export function viewAnimation(sections: Sections, nodes: SceneNode[]): Pick<Model, 'joints' | 'clips'> {
  const nodeAt = (index: number): SceneNode => itemAt(nodes, index, 'node');
  sections.records('POSE', 1, ([node], pose) => (nodeAt(node).pose = pose));
  sections.records('MWGT', 1, ([node], [weight]) => (nodeAt(node).morphWeights ??= []).push(weight));
  const joints = sections.records('BONE', 1, ([node], inverseBind) => ({ node: nodeAt(node) && node, inverseBind }));
  const clips = sections.records('CLIP', 1, ([name]): Clip => ({ name: sections.name(name), tracks: [] }));

  const [keys = new Float32Array(0)] = sections.floats('KEYS');
  if (!allFinite(keys)) throw damaged('KEYS holds a value that is not a number');
  const keysAt = (start: number, count: number): Float32Array => {
    if (start < 0 || count < 1 || start + count > keys.length) throw damaged('a track lies outside KEYS');
    return keys.subarray(start, start + count);
  };
  sections.records(
    'TRAK',
    8,
    ([clip, node, pathNumber, interpolationNumber, firstTime, timeCount, firstValue, valueCount]) => {
      const path = itemAt(TRACK_PATHS, pathNumber, 'path');
      const interpolation = itemAt(INTERPOLATIONS, interpolationNumber, 'interpolation');
      const { pose, morphWeights } = nodeAt(node);
      const size = (path === 'weights' ? morphWeights : pose?.slice(...POSE_RANGES[path]))?.length ?? 0;
      if (valueCount !== timeCount * size * (interpolation === 'cubic' ? 3 : 1))
        throw damaged('a track does not fit its node');
      const [times, values] = [keysAt(firstTime, timeCount), keysAt(firstValue, valueCount)];
      if (times.some((time, key) => time < 0 || time <= times[key - 1]))
        throw damaged('the times of a track do not rise from 0');
      itemAt(clips, clip, 'clip').tracks.push({ node, path, interpolation, times, values });
    },
  );
  return { joints: joints.length > 0 ? joints : undefined, clips: clips.length > 0 ? clips : undefined };
}
