import { mat4, quat, type vec3 } from 'gl-matrix';
import { POSE_RANGES, splitPose, type Clip, type Pose } from '../model/clip.ts';
import { identity, matrixOf, product, rootFrameOf } from '../model/frame.ts';
import type { Model } from '../model/model.ts';
import { sampleTrack } from './sample-track.ts';

export interface PosedNodes {
  /** By node: what takes its vertices from where they are stored to where they are now. Absent for one at rest. */
  moves: (mat4 | undefined)[];
  /** The same, by joint. */
  jointMoves: mat4[];
  /** By node. */
  morphWeights: (number[] | undefined)[];
}

export function matrixOfPose(pose: Pose): mat4 {
  const { translation, rotation, scale } = splitPose(pose);
  const turn = quat.normalize(rotation as quat, rotation as quat);
  return mat4.fromRotationTranslationScale(identity(), turn, translation as vec3, scale as vec3);
}

/** Where a clip has put the nodes at a time in seconds. Without a clip, they are at rest. */
export function poseNodes(
  model: Pick<Model, 'nodes' | 'joints' | 'origin'>,
  clip: Clip | undefined,
  time: number,
): PosedNodes {
  const { nodes, joints = [] } = model;
  const poses = new Map<number, Pose>();
  const morphWeights = nodes.map((node) => node.morphWeights);
  for (const track of clip?.tracks ?? []) {
    const [{ node, path }, value] = [track, sampleTrack(track, time)];
    if (path === 'weights') morphWeights[node] = value;
    else
      poses.set(
        node,
        (poses.get(node) ?? nodes[node].pose ?? []).toSpliced(POSE_RANGES[path][0], value.length, ...value),
      );
  }

  const moves: PosedNodes['moves'] = [];
  const placeOf = (node: number): mat4 =>
    product(moves[node] ?? identity(), matrixOf(nodes[node]?.frame ?? rootFrameOf(model)));
  nodes.forEach(({ parent, frame }, node) => {
    const pose = poses.get(node);
    const unplace = pose && mat4.invert(identity(), matrixOf(frame));
    moves[node] = pose && unplace ? product(placeOf(parent), matrixOfPose(pose), unplace) : moves[parent];
  });
  const jointMoves = joints.map(({ node, inverseBind }) => product(placeOf(node), matrixOf(inverseBind)));
  return { moves, jointMoves, morphWeights };
}
