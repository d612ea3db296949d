import { mat4, quat } from 'gl-matrix';
import { combineTurns, turnAbout } from '../../animation/turns.ts';
import { POSE_RANGES, splitPose, type Clip, type Pose, type Track } from '../../model/clip.ts';
import { identity, matrixOf, product, rootFrameOf, storableInverseOf } from '../../model/frame.ts';
import type { SceneNode, Vec3 } from '../../model/model.ts';
import { poseOfMatrix } from '../../asset/place-nodes.ts';
import { tidyClips } from '../../asset/tidy-clips.ts';
import { readCurve, type Curve } from './animation-keys.ts';
import type { WarnAt } from './ase-scanner.ts';
import { isAimed } from './details.ts';
import type { Entry } from './entries.ts';
import { morphMeshes } from './mesh-animation.ts';
import type { AseObject } from './triangles.ts';

const MIRRORINGS = [
  [-1, -1, -1],
  [-1, 1, 1],
  [1, -1, 1],
  [1, 1, -1],
];

/** Takes the axes of a camera or a light to those that other nodes have. */
const AIM = turnAbout([1, 0, 0], -Math.PI / 2);
const UNAIM = turnAbout([1, 0, 0], Math.PI / 2);

export interface AseScene {
  root: Entry;
  nodes: SceneNode[];
  /** The block of each node. */
  entries: Entry[];
  objects: AseObject[];
  origin?: Vec3;
}

/** The one clip that `TM_ANIMATION` and `MESH_ANIMATION` make. Its nodes get their poses, and its objects their morphs. */
export function animate(scene: AseScene, warn: WarnAt): Clip[] {
  const { root, nodes, entries } = scene;
  const setting = (name: string): number => root.child('SCENE')?.number(`SCENE_${name}`) ?? 0;
  const ticksPerFrame = setting('TICKSPERFRAME') > 0 ? setting('TICKSPERFRAME') : 160;
  const ticksPerSecond = setting('FRAMESPEED') > 0 ? setting('FRAMESPEED') * ticksPerFrame : 4800;
  const firstTick = setting('FIRSTFRAME') * ticksPerFrame;

  const tracks = nodes.flatMap((node, index) => {
    const entry = entries[index];
    const warnOfNode: WarnAt = (message, offset) => warn(`object "${node.name}": ${message}`, offset);
    // A camera or a light has a second block, for its target.
    const blocks = entry.all('TM_ANIMATION');
    const block = blocks.find((each) => (each.text('NODE_NAME') ?? node.name) === node.name);
    const curves = (block?.children ?? [])
      .flatMap((each) => readCurve(each, firstTick, ticksPerSecond, warnOfNode) ?? [])
      .map((curve) => inOwnSpace(curve, entry, entries[node.parent]));
    const turn = curves.find(({ path }) => path === 'rotation')?.keys[0].values;
    if (!turn && entry.all('NODE_TM').length > 1 && blocks.some(({ children }) => children.some(({ keys }) => keys)))
      warnOfNode('it does not turn to follow its target: export with Force Sample', entry.offset);
    if (curves.length === 0) return [];

    const parent = node.parent < 0 ? undefined : nodes[node.parent];
    const parentName = entry.text('NODE_PARENT');
    const isOrphan = Boolean(parentName) && parentName !== parent?.name;
    const toParent = storableInverseOf(matrixOf(parent?.frame ?? rootFrameOf(scene)));
    if (isOrphan || !toParent || !storableInverseOf(matrixOf(node.frame))) {
      const reason = isOrphan ? `its parent "${parentName}" is not in the file` : 'it or its parent has a scale of 0';
      warn(`the animation of "${node.name}" is left out: ${reason}`, block?.offset);
      return [];
    }
    const pose = (node.pose = poseOf(product(toParent, matrixOf(node.frame)), turn));
    return curves.map((curve) => trackOf(curve, index, pose));
  });
  const weights = morphMeshes(scene, tracks, (tick) => (tick - firstTick) / ticksPerSecond);
  return tidyClips([{ name: 'Scene', tracks: [...tracks, ...weights] }], nodes, warn);
}

/** Allows for the axes of cameras and lights. */
function inOwnSpace(curve: Curve, entry: Entry, parent: Entry | undefined): Curve {
  const [isOwnAimed, isParentAimed] = [isAimed(entry), parent !== undefined && isAimed(parent)];
  if (!isOwnAimed && !isParentAimed) return curve;
  const changeVector = ([x, y, z]: number[]): number[] => {
    if (curve.path === 'scale') return isOwnAimed ? [x, z, y] : [x, y, z];
    return isParentAimed ? [x, -z, y] : [x, y, z];
  };
  const change = (values: number[]): number[] => {
    if (curve.path !== 'rotation') return values.flatMap((_, at) => (at % 3 ? [] : changeVector(values.slice(at))));
    const turn = isOwnAimed ? combineTurns(values, AIM) : values;
    return isParentAimed ? combineTurns(UNAIM, turn) : turn;
  };
  return { ...curve, keys: curve.keys.map(({ time, values }) => ({ time, values: change(values) })) };
}

/** A mirror can be put on any one axis or on all three. The rotation keys hold only for the way that Max chose. */
function poseOf(local: mat4, firstTurn = [0, 0, 0, 1]): Pose {
  if (mat4.determinant(local) > 0) return poseOfMatrix(local);
  const poses = MIRRORINGS.map((signs) => {
    const pose = poseOfMatrix(mat4.scale(identity(), local, [signs[0], signs[1], signs[2]]));
    return pose.map((value, at) => value * (signs[at - POSE_RANGES.scale[0]] ?? 1));
  });
  const fit = (pose: Pose): number => Math.abs(quat.dot(splitPose(pose).rotation as quat, firstTurn as quat));
  return poses.reduce((best, pose) => (fit(pose) > fit(best) ? pose : best));
}

function trackOf({ path, interpolation, keys }: Curve, node: number, pose: Pose): Track {
  const size = keys[0].values.length;
  let values = new Float32Array(size * keys.length);
  const times = new Float32Array(keys.length);
  for (let key = 0; key < keys.length; key++) {
    times[key] = keys[key].time;
    for (let lane = 0; lane < size; lane++) values[size * key + lane] = keys[key].values[lane];
  }
  const resting = splitPose(pose).scale;
  if (path === 'scale' && resting.some((scale) => scale < 0)) {
    // Sampled scales leave the mirror out.
    const first = keys[0].values.slice(interpolation === 'cubic' ? 3 : 0);
    values = values.map((value, at) => (resting[at % 3] * first[at % 3] < 0 ? -value : value));
  }
  return { node, path, interpolation, times, values };
}
