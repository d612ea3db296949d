import {
  Euler,
  MathUtils,
  Quaternion,
  Vector3,
  type AnimationClip,
  type EulerOrder,
  type Mesh,
  type Object3D,
} from 'three';
import { sampleTrack } from '../../../core/animation/sample-track.ts';
import type { Clip, Pose, Track } from '../../../core/model/clip.ts';
import { sampleMotion, sampleTimes, sampleWeights } from '../../../core/scene/sample-motion.ts';
import type { Warn } from '../../../core/scene/scene.ts';

const PIVOTS = ['rotationOffset', 'rotationPivot', 'scalingOffset', 'scalingPivot'] as const;
type Part = (typeof PIVOTS)[number] | 'translation' | 'preRotation' | 'rotation' | 'postRotation' | 'scale';
/** A node's transform as the file gives it, which the loader keeps beside the matrix. */
type Parts = Partial<Record<Part, number[]>> & { eulerOrder?: EulerOrder };

const PATHS: Record<string, Track['path'] | undefined> = {
  position: 'translation',
  quaternion: 'rotation',
  scale: 'scale',
};

export function readClip({ name, tracks }: AnimationClip, objects: Map<Object3D, number>, warn: Warn): Clip {
  const named = new Map<string, Object3D[]>();
  for (const object of objects.keys()) named.set(object.name, [...(named.get(object.name) ?? []), object]);

  const byObject = new Map<Object3D, { moves: Track[]; morphs: Map<number, Track> }>();
  for (const { name: target, times, values } of tracks) {
    const [, owner, property, morph] = /^(.*)\.(\w+)(?:\[(\d+)\])?$/s.exec(target) ?? [];
    const [object, namesake] = named.get(owner) ?? [];
    if (!object) continue;
    if (namesake) warn(`several nodes are named "${owner}", and only the first is animated`);
    const own = byObject.get(object) ?? { moves: [] as Track[], morphs: new Map<number, Track>() };
    byObject.set(object, own);
    const path = PATHS[property] ?? 'weights';
    const track: Track = { node: objects.get(object) ?? 0, path, interpolation: 'linear', times, values };
    if (path === 'weights') own.morphs.set(Number(morph), track);
    else own.moves.push(track);
  }
  const all = [...byObject].flatMap(([object, { moves, morphs }]) => [
    ...withPivots(object, moves),
    ...joinMorphs(object, morphs),
  ]);
  return { name, tracks: all };
}

function joinMorphs(object: Object3D, morphs: Map<number, Track>): Track[] {
  const tracks = [...morphs.values()];
  if (tracks.length === 0) return [];
  const weightsAt = (time: number): number[] =>
    ((object as Mesh).morphTargetInfluences ?? []).map((resting, index) => {
      const track = morphs.get(index);
      return track ? sampleTrack(track, time)[0] : resting;
    });
  return [
    sampleWeights(
      tracks[0].node,
      sampleTimes(
        tracks.map(({ times }) => times),
        false,
      ),
      weightsAt,
    ),
  ];
}

/** The loader's tracks leave the pivots out, and do not fit its resting pose where a scale is 0 or less. */
function withPivots({ userData }: Object3D, tracks: Track[]): Track[] {
  const parts = (userData.transformData ?? {}) as Parts;
  const hasPivot = PIVOTS.some((name) => parts[name]?.some((value) => value !== 0));
  if (tracks.length === 0 || !(hasPivot || parts.scale?.some((value) => value <= 0))) return tracks;

  const [rotationOffset, rotationPivot, scalingOffset, scalingPivot] = PIVOTS.map(
    (name) => new Vector3(...(parts[name] ?? [])),
  );
  const turnOf = (degrees = [0, 0, 0], order: EulerOrder = 'ZYX'): Quaternion =>
    new Quaternion().setFromEuler(new Euler(...(degrees.map(MathUtils.degToRad) as [number, number, number]), order));
  const restingTurn = turnOf(parts.preRotation)
    .multiply(turnOf(parts.rotation, parts.eulerOrder))
    .multiply(turnOf(parts.postRotation).invert());

  const poseAt = (time: number): Pose => {
    const valueOf = (wanted: Track['path']): number[] | undefined => {
      const track = tracks.find(({ path }) => path === wanted);
      return track && sampleTrack(track, time);
    };
    const turn = valueOf('rotation') ?? restingTurn.toArray();
    const scale = valueOf('scale') ?? parts.scale ?? [1, 1, 1];
    const position = new Vector3(1, 1, 1)
      .sub(new Vector3(...scale))
      .multiply(scalingPivot)
      .add(scalingOffset)
      .sub(rotationPivot)
      .applyQuaternion(new Quaternion(...turn))
      .add(rotationPivot)
      .add(rotationOffset)
      .add(new Vector3(...(valueOf('translation') ?? parts.translation ?? [])));
    return [...position.toArray(), ...turn, ...scale];
  };
  return sampleMotion(
    tracks[0].node,
    sampleTimes(
      tracks.map(({ times }) => times),
      hasPivot,
    ),
    poseAt,
  );
}
