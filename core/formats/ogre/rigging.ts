import { mat4 } from 'gl-matrix';
import { matrixOfPose } from '../../animation/pose-nodes.ts';
import { combineTurns } from '../../animation/turns.ts';
import { InputError } from '../../diagnostic.ts';
import { countingUp } from '../../geometry/attribute.ts';
import { enforceLimit, LIMITS } from '../../limits.ts';
import { POSE_RANGES, type Clip, type Track } from '../../model/clip.ts';
import { Influences } from '../../asset/influences.ts';
import type { AssetJoint, AssetNode, Surface } from '../../asset/asset.ts';
import { identity, product, storableInverseOf } from '../../model/frame.ts';
import type { Bone, BoneTrack, Geometry, Skeleton } from './parts.ts';

/** A node for each bone, with parents first. `joints` goes by bone id. */
export function rigOf({ bones, animations }: Skeleton): { nodes: AssetNode[]; joints: AssetJoint[]; clips: Clip[] } {
  const [nodes, joints, places]: [AssetNode[], AssetJoint[], mat4[]] = [[], [], []];
  const numbers = new Map<Bone, number>();
  const nodeOf = (bone: Bone, below: Bone[] = []): number => {
    const known = numbers.get(bone);
    if (known !== undefined) return known;
    if (below.includes(bone)) throw new InputError(`in its skeleton, the bone "${bone.name}" is its own ancestor`);
    enforceLimit(LIMITS.nesting, below.length);
    const parent = bone.parent ? nodeOf(bone.parent, [...below, bone]) : -1;
    const node = nodes.push({ name: bone.name, parent, transform: bone.pose }) - 1;
    places[node] = product(places[parent] ?? identity(), matrixOfPose(bone.pose));
    joints[bone.id] = { node, inverseBind: storableInverseOf(places[node]) ?? identity() };
    numbers.set(bone, node);
    return node;
  };
  for (const bone of bones) nodeOf(bone);
  const clips = animations.map(({ name, length, tracks }) => ({
    name,
    tracks: tracks.flatMap((track) => tracksOf(track, nodeOf(track.bone), length)),
  }));
  return { nodes, joints, clips };
}

/** After a track's last key, OGRE blends back to its first, which it reaches when the animation ends. */
export function looped<Key extends { time: number }>(keys: Key[], length: number): Key[] {
  const sorted = keys.toSorted((a, b) => a.time - b.time);
  return keys.length > 0 && sorted[keys.length - 1].time < length - 1e-4
    ? [...sorted, { ...sorted[0], time: length }]
    : sorted;
}

const APPLY: Record<keyof typeof POSE_RANGES, (rest: number[], change: number[]) => number[]> = {
  translation: (rest, change) => rest.map((value, axis) => value + change[axis]),
  rotation: combineTurns,
  scale: (rest, change) => rest.map((value, axis) => value * change[axis]),
};

function tracksOf(track: BoneTrack, node: number, length: number): Track[] {
  const keys = looped(track.keys, length);
  const times = Float32Array.from(keys, ({ time }) => time);
  return (['translation', 'rotation', 'scale'] as const).flatMap((path): Track[] => {
    const rest = track.bone.pose.slice(...POSE_RANGES[path]);
    const values = keys.flatMap(({ pose }) => APPLY[path](rest, pose.slice(...POSE_RANGES[path])));
    const isStill = path !== 'rotation' && values.every((value, at) => value === rest[at % 3]);
    return isStill || keys.length === 0
      ? []
      : [{ node, path, interpolation: 'linear', times, values: Float32Array.from(values) }];
  });
}

export function skinOf({ positions, influences }: Geometry): Surface['skin'] {
  if (influences.length === 0) return undefined;
  const count = positions.length / 3;
  const heaviest = new Influences(count);
  for (const { vertex, bone, weight } of influences) {
    if (vertex >= count) throw new InputError(`a bone weight is for vertex ${vertex}, which is not there`);
    heaviest.add(vertex, bone, weight);
  }
  return heaviest.of(new Int32Array(countingUp(count)));
}
