import { mat4 } from 'gl-matrix';
import { POSE_RANGES, type Pose, type Track } from '../../model/clip.ts';
import { matrixOf } from '../../model/frame.ts';
import { IDENTITY_FRAME, type Model } from '../../model/model.ts';
import { identity, inverseOf, poseOfMatrix } from '../../asset/place-nodes.ts';
import { tidyClips } from '../../asset/tidy-clips.ts';
import { readCurve, type Curve } from './animation-keys.ts';
import type { Entry } from './entries.ts';

const MIRRORINGS = [
  [-1, -1, -1],
  [-1, 1, 1],
  [1, -1, 1],
  [1, 1, -1],
];

/** Adds the one clip that the `TM_ANIMATION` blocks make. `entries[n]` is the block of node n. */
export function withAnimation(
  model: Model,
  root: Entry,
  entries: Entry[],
  warn: (message: string, offset?: number) => void,
): Model {
  const setting = (name: string): number => root.child('SCENE')?.number(`SCENE_${name}`) ?? 0;
  const ticksPerFrame = setting('TICKSPERFRAME') > 0 ? setting('TICKSPERFRAME') : 160;
  const ticksPerSecond = setting('FRAMESPEED') > 0 ? setting('FRAMESPEED') * ticksPerFrame : 4800;
  const tracks: Track[] = [];

  const nodes = model.nodes.map((node, index) => {
    const entry = entries[index];
    // A camera or a light has a second block, for its target.
    const block = entry.all('TM_ANIMATION').find((each) => (each.text('NODE_NAME') ?? node.name) === node.name);
    const curves = block?.children.flatMap(
      (each) => readCurve(each, setting('FIRSTFRAME') * ticksPerFrame, ticksPerSecond) ?? [],
    );
    if (!curves?.length) return node;

    const parent = node.parent < 0 ? undefined : model.nodes[node.parent];
    const parentName = entry.text('NODE_PARENT');
    const isOrphan = Boolean(parentName) && parentName !== parent?.name;
    const toParent = inverseOf(matrixOf(parent?.frame ?? IDENTITY_FRAME));
    if (isOrphan || !toParent || !inverseOf(matrixOf(node.frame))) {
      const reason = isOrphan ? `its parent "${parentName}" is not in the file` : 'it or its parent has a scale of 0';
      warn(`the animation of "${node.name}" is left out: ${reason}`, block?.offset);
      return node;
    }
    const turn = curves.find(({ path }) => path === 'rotation')?.keys[0].values;
    const pose = poseOf(mat4.multiply(identity(), toParent, matrixOf(node.frame)), turn);
    tracks.push(...curves.map((curve) => trackOf(curve, index, pose)));
    return { ...node, pose };
  });
  const clips = tidyClips([{ name: 'Scene', tracks }], nodes, warn);
  return clips.length > 0 ? { ...model, nodes, clips } : model;
}

/** A mirror can be put on any one axis or on all three. The rotation keys hold only for the way that Max chose. */
function poseOf(local: mat4, firstTurn = [0, 0, 0, 1]): Pose {
  if (mat4.determinant(local) > 0) return poseOfMatrix(local);
  const poses = MIRRORINGS.map((signs) => {
    const pose = poseOfMatrix(mat4.scale(identity(), local, [signs[0], signs[1], signs[2]]));
    return pose.map((value, at) => value * (signs[at - POSE_RANGES.scale[0]] ?? 1));
  });
  const fit = (pose: Pose): number =>
    Math.abs(pose.slice(...POSE_RANGES.rotation).reduce((sum, value, at) => sum + value * firstTurn[at], 0));
  return poses.reduce((best, pose) => (fit(pose) > fit(best) ? pose : best));
}

function trackOf({ path, interpolation, keys }: Curve, node: number, pose: Pose): Track {
  const size = keys[0].values.length;
  let values = new Float32Array(size * keys.length);
  for (let at = 0; at < values.length; at++) values[at] = keys[Math.floor(at / size)].values[at % size];
  const resting = pose.slice(...POSE_RANGES.scale);
  if (path === 'scale' && resting.some((scale) => scale < 0)) {
    // Sampled scales leave the mirror out.
    const first = keys[0].values.slice(interpolation === 'cubic' ? 3 : 0);
    values = values.map((value, at) => (resting[at % 3] * first[at % 3] < 0 ? -value : value));
  }
  return { node, path, interpolation, times: new Float32Array(keys.map(({ time }) => time)), values };
}
