import { mat4, quat } from 'gl-matrix';
import { matrixOfPose } from '../animation/pose-nodes.ts';
import { InputError } from '../diagnostic.ts';
import { enforceLimit, LIMITS } from '../limits.ts';
import { keyedNodesOf, splitPose, type Pose } from '../model/clip.ts';
import { frameOf, identity, storableInverseOf } from '../model/frame.ts';
import type { SceneNode } from '../model/model.ts';
import { soundMeshDetails, soundNodeDetails } from '../model/sound-details.ts';
import type { Asset, AssetNode } from './asset.ts';

const POSE_LENGTH = 10;
/** Maya writes a scale of 0 as 1e-12. */
const LEAST_SCALE = 1e-9;

/** Any shear is lost. */
export function poseOfMatrix(matrix: ArrayLike<number>): Pose {
  const axes = Array.from(matrix) as mat4;
  const scale = [0, 4, 8].map((at) => Math.hypot(axes[at], axes[at + 1], axes[at + 2]));
  if (mat4.determinant(axes) < 0) scale[0] *= -1;
  // gl-matrix finds the wrong rotation under an uneven scale, so the scale is taken out first.
  for (let at = 0; at < 12; at++) axes[at] /= scale[at >> 2];
  const turn: quat = [0, 0, 0, 1];
  if (!scale.includes(0)) quat.normalize(turn, mat4.getRotation(turn, axes));
  return [axes[12], axes[13], axes[14], ...turn, ...scale];
}

/** Gives each node its frame in model space, and a pose if a clip moves it. */
export function placeNodes({ nodes, clips }: Asset): SceneNode[] {
  const moved = keyedNodesOf(clips, 'pose');
  const [matrices, depths]: [mat4[], number[]] = [[], []];
  return nodes.map((node, index): SceneNode => {
    const { name, parent, mesh } = node;
    depths[index] = (depths[parent] ?? 0) + 1;
    enforceLimit(LIMITS.nesting, depths[index]);
    const transform = Array.from(node.transform ?? identity());
    const isPose = transform.length === POSE_LENGTH;
    const pose = moved.has(index) ? visible(isPose ? transform : poseOfMatrix(transform)) : undefined;
    const local = pose || isPose ? matrixOfPose(pose ?? transform) : (transform as mat4);
    matrices[index] = mat4.multiply(identity(), matrices[parent] ?? identity(), local);
    const frame = frameOf(matrices[index]);
    if (frame.some((value) => !Number.isFinite(Math.fround(value))))
      throw new InputError(`the place of the node "${name}" is not a number`);
    const morphWeights = morphWeightsOf(node);
    return {
      name,
      parent,
      isObject: mesh !== undefined,
      frame,
      pose: pose && storableInverseOf(matrices[index]) ? pose : undefined,
      morphWeights,
      mesh: mesh && soundMeshDetails(mesh, morphWeights?.length),
      ...soundNodeDetails(node),
    };
  });
}

/** Vertices stored at a scale of 0 could never grow back. */
function visible(pose: Pose): Pose {
  const { translation, rotation, scale } = splitPose(pose);
  const turn = quat.length(rotation as quat) > 0 ? quat.normalize([0, 0, 0, 1], rotation as quat) : [0, 0, 0, 1];
  return [...translation, ...turn, ...scale.map((value) => (Math.abs(value) < LEAST_SCALE ? 1 : value))];
}

function morphWeightsOf({ mesh, morphWeights = [] }: AssetNode): number[] | undefined {
  const length = (mesh?.surfaces ?? []).reduce((most, { morphs = [] }) => Math.max(most, morphs.length), 0);
  if (length === 0) return undefined;
  return Array.from({ length }, (_, at) => (Number.isFinite(morphWeights[at]) ? morphWeights[at] : 0));
}
