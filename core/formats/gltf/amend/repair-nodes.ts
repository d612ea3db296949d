import type { GLTF } from '@gltf-transform/core';
import type { mat4 } from 'gl-matrix';
import { matrixOfPose } from '../../../animation/pose-nodes.ts';
import type { Warn } from '../../../asset/asset.ts';
import { poseOfMatrix } from '../../../asset/place-nodes.ts';
import { InputError } from '../../../diagnostic.ts';
import { splitPose, type Pose } from '../../../model/clip.ts';
import { exactPoses } from '../exact-poses.ts';
import type { Gltf } from '../gltf.ts';
import { fitWeights, UNFIT_WEIGHTS } from './repair-primitives.ts';

/** The validator's own. */
const [LENGTH_TOLERANCE, MATRIX_TOLERANCE] = [0.00769, 5e-5];

const propertiesOf = (pose: Pose): GLTF.INode => ({ matrix: undefined, ...splitPose(pose) });

export function repairNodes({ json }: Gltf, note: Warn): void {
  const { nodes = [], meshes = [], animations = [] } = json;
  const targets = animations.flatMap(({ channels }) => channels.map(({ target }) => target));
  const moved = new Set(targets.filter(({ path }) => path !== 'weights').map(({ node }) => node));
  const holders = new Map<number, number>();
  for (const [index, node] of nodes.slice().entries()) {
    const count = meshes[node.mesh ?? -1]?.primitives[0]?.targets?.length ?? 0;
    if (node.weights && node.weights.length !== count) {
      node.weights = fitWeights(node.weights, count);
      note(UNFIT_WEIGHTS);
    }
    const { matrix, translation, rotation, scale } = node;
    if (matrix) {
      if (!(translation ?? rotation ?? scale) && !moved.has(index) && isPose(matrix)) continue;
      const poses = moved.has(index) ? [poseOfMatrix(matrix)] : exactPoses(matrix as mat4);
      Object.assign(node, propertiesOf(poses[poses.length - 1]));
      const name = node.name && `${node.name} (shear)`;
      if (poses.length > 1) holders.set(index, nodes.push({ name, ...propertiesOf(poses[0]) }) - 1);
      note('a node whose matrix was sheared, flat, animated or given twice');
    } else if (rotation && !(Math.abs(Math.hypot(...rotation) - 1) <= LENGTH_TOLERANCE)) {
      const length = Math.hypot(...rotation);
      node.rotation = length > 0 ? rotation.map((value) => value / length) : undefined;
      note('rotations that were not of unit length');
    }
  }
  if (holders.size > 0) {
    for (const list of [...nodes.map(({ children }) => children), ...(json.scenes ?? []).map((scene) => scene.nodes)])
      list?.forEach((node, at) => (list[at] = holders.get(node) ?? node));
    for (const [node, holder] of holders) nodes[holder].children = [node];
  }
  for (const skin of json.skins ?? []) repairJoints(skin, nodes, note);
  repairTree(json, note);
}

/** A joint that is listed again may be bound otherwise there, so a child that moves with it takes that place. */
function repairJoints({ joints }: GLTF.ISkin, nodes: GLTF.INode[], note: Warn): void {
  const seen = new Set<number>();
  joints.forEach((joint, at) => {
    if (seen.has(joint)) {
      const { name } = nodes[joint];
      joints[at] = nodes.push({ name: name && `${name} (again)` }) - 1;
      (nodes[joint].children ??= []).push(joints[at]);
      note('a skin that listed a joint twice');
    }
    seen.add(joint);
  });
}

function isPose(matrix: number[]): boolean {
  const again = matrixOfPose(poseOfMatrix(matrix));
  const isAffine = matrix.every((value, at) => at % 4 < 3 || value === Number(at === 15));
  const hasVolume = splitPose(poseOfMatrix(matrix)).scale.every(Boolean);
  const rowSum = (row: number): number =>
    [0, 4, 8, 12].reduce((sum, at) => sum + Math.abs(again[at + row] - matrix[at + row]), 0);
  return isAffine && hasVolume && [0, 1, 2].every((row) => rowSum(row) < MATRIX_TOLERANCE);
}

function repairTree({ nodes = [], scenes = [], skins = [] }: GLTF.IGLTF, note: Warn): void {
  const parents = new Map<number, number>();
  nodes.forEach(({ children = [] }, parent) => {
    for (const child of children) {
      if (parents.has(child)) throw new InputError(`node ${child} has two parents, or is its own ancestor`);
      parents.set(child, parent);
    }
  });
  const reached = new Set([...nodes.keys()].filter((node) => !parents.has(node)));
  for (const node of reached) for (const child of nodes[node].children ?? []) reached.add(child);
  const looped = nodes.findIndex((_, node) => !reached.has(node));
  if (looped >= 0) throw new InputError(`node ${looped} has two parents, or is its own ancestor`);
  const lineOf = (node: number): number[] => {
    const line = [node];
    for (let above = parents.get(node); above !== undefined; above = parents.get(above)) line.push(above);
    return line;
  };
  const topOf = (node: number): number => lineOf(node).at(-1) ?? node;
  const lift = (scene: GLTF.IScene, more: number[] = []): boolean => {
    const tops = [...new Set([...(scene.nodes ?? []), ...more].map(topOf))];
    const isSame = tops.join() === (scene.nodes ?? []).join();
    if (!isSame) scene.nodes = tops;
    return !isSame;
  };
  if (scenes.filter((scene) => lift(scene)).length > 0) note('a scene that listed a node twice, or a child as a root');

  for (const skin of skins) {
    const tops = [...new Set(skin.joints.map(topOf))];
    if (tops.length > 1) {
      const root = nodes.push({ name: 'Root', children: tops }) - 1;
      for (const top of tops) parents.set(top, root);
      for (const scene of scenes) lift(scene);
      note('a skin whose joints had no common root');
    }
    const { skeleton } = skin;
    if (skeleton !== undefined && !skin.joints.every((joint) => lineOf(joint).includes(skeleton))) {
      delete skin.skeleton;
      note('a skin whose skeleton was not above its joints');
    }
  }
  nodes.forEach(({ skin }, index) => {
    if (skin === undefined) return;
    for (const scene of scenes)
      if (scene.nodes?.includes(topOf(index)) && lift(scene, skins[skin].joints.slice(0, 1)))
        note('a skin whose joints were outside its scene');
  });
}
