import type { GLTF } from '@gltf-transform/core';
import { mat4, vec3 } from 'gl-matrix';
import { matrixOfPose } from '../../../animation/pose-nodes.ts';
import { normaliseTurn } from '../../../animation/turns.ts';
import { placesOf } from '../../../geometry/copies.ts';
import { boundsOf, unionOf } from '../../../model/bounds.ts';
import { keyedNodesOf, splitPose, type Pose } from '../../../model/clip.ts';
import { identity, inverseOf, matrixOf, product, rootFrameOf } from '../../../model/frame.ts';
import type { Model } from '../../../model/model.ts';
import { poseOfMatrix } from '../../../asset/place-nodes.ts';
import { axesOf, exactPoses } from '../exact-poses.ts';
import { addDetails } from './details.ts';
import type { Output } from './output.ts';

export interface PlacedNode {
  /** Its index in the GLB. */
  node: number;
  /** Where the GLB puts it at rest. It can be inverted, and may lack the shear or the mirror of the node's frame. */
  world: mat4;
  /** What its vertices are written in. Only for a far mesh is that not `world`. */
  meshSpace: mat4;
}

/** A frame whose volume is under this share of a box with its longest axis is as good as flat. */
const FLATNESS = 1e-9;
const LARGEST_COORDINATE = 1e30;
/** This many times farther is another neighbourhood. */
const FAR = 8;
/** The rotation and the scale of a pose that only moves. */
const UNTURNED = [0, 0, 0, 1, 1, 1, 1];

/**
 * glTF gives a node only a translation, a rotation and a scale. What else a still node's frame does stays in its
 * vertices. Where it shares its mesh, and above a node that moves, a frame is kept exactly, with a second node if it
 * takes one.
 */
export function addHierarchy(output: Output, model: Model): PlacedNode[] {
  // The joints of a skin must have a common root.
  const needsRoot = model.mesh.skin && model.nodes.filter(({ parent }) => parent < 0).length > 1;
  const top = needsRoot ? output.addNode({ name: 'Root' }) : undefined;

  const { mesh, loose = [] } = model;
  const { min, max } = unionOf([mesh, ...loose].map(({ positions }) => boundsOf(positions)));
  const extent = Math.max(1, ...[...min, ...max].map(Math.abs));
  const moving = keyedNodesOf(model.clips, 'pose');
  const carrying = new Set(moving);
  for (const node of carrying) if (model.nodes[node].parent >= 0) carrying.add(model.nodes[node].parent);
  const sharing = new Set([...placesOf(model).values()].flat());
  const far = farFromPivots(model);
  const placed: PlacedNode[] = [];
  for (const [index, source] of model.nodes.entries()) {
    const { name, parent, frame, pose, camera, light } = source;
    const above = parent < 0 ? { node: top, world: matrixOf(rootFrameOf(model)) } : placed[parent];
    const isExact = carrying.has(index) || sharing.has(index);
    const isFar = far.has(index);
    const movesPivot = isFar && !isExact && !camera && !light;
    const local = product(inverseOf(above.world), movesPivot ? atOrigin(matrixOf(frame)) : matrixOf(frame));
    let poses = [unmirroredPose(local)];
    if (isExact) poses = pose && moving.has(index) ? [pose] : exactPoses(local);
    if (!carrying.has(index) && !isSound(product(above.world, ...poses.map(matrixOfPose)), extent))
      poses = [[...splitPose(poses[0]).translation, ...UNTURNED]];

    const node = addPosed(output, name, poses, above.node);
    addDetails(output, output.lists.nodes[node], source);
    const world = product(above.world, ...poses.map(matrixOfPose));
    placed.push({ node, world, meshSpace: isFar ? atOrigin(world) : world });
  }
  return placed;
}

/** The node of the GLB that can show vertices which are in `space`: this one, or else a new child of it. */
export function addHolder(output: Output, { node, world }: PlacedNode, name: string, space: mat4): number {
  const lengthOf = (at: number): number => Math.hypot(world[at], world[at + 1], world[at + 2]);
  const isNear = (at: number, slack: number): boolean =>
    Math.hypot(world[at] - space[at], world[at + 1] - space[at + 1], world[at + 2] - space[at + 2]) <= slack;
  const isSame =
    [0, 4, 8].every((at) => isNear(at, 1e-5 * lengthOf(at))) && isNear(12, 1e-6 * (lengthOf(12) + lengthOf(0)));
  return isSame ? node : addPosed(output, `${name} (mesh)`, exactPoses(product(inverseOf(world), space)), node);
}

function addPosed(output: Output, name: string, poses: Pose[], parent: number | undefined): number {
  const above = poses.length > 1 ? output.addNode(nodeOf(`${name} (shear)`, poses[0]), parent) : parent;
  return output.addNode(nodeOf(name, poses[poses.length - 1]), above);
}

const atOrigin = (matrix: mat4): mat4 => Array.from(matrix).fill(0, 12, 15) as mat4;

/** The nodes whose vertices lie by the model's origin, while their pivots stayed behind, as at the file's 0, 0, 0. */
function farFromPivots({ mesh, parts, loose = [], nodes, origin }: Model): Set<number> {
  if (!origin) return new Set();
  const samples = [
    ...parts.map(({ node, firstTriangle }) => ({
      node,
      positions: mesh.positions.subarray(3 * mesh.indices[3 * firstTriangle]),
    })),
    ...loose,
  ];
  const far = samples.filter(({ node, positions: [x, y, z] }) => {
    const distance = Math.hypot(...nodes[node].frame.slice(9));
    return distance > FAR * Math.hypot(x, y, z) && FAR * distance > Math.hypot(...origin);
  });
  return new Set(far.map(({ node }) => node));
}

/** Taking a frame apart leaves a scale of 0.9999999999999999 where there was none. */
const snapped = (value: number, to: number): number => (Math.abs(value - to) < 1e-12 ? to : value);

function nodeOf(name: string, pose: Pose): GLTF.INode {
  const { translation, rotation, scale } = splitPose(pose);
  const turn = normaliseTurn(rotation).map((value) => snapped(value, 0));
  const sizes = scale.map((value) => snapped(value, Math.sign(value)));
  const unless = (usual: number[], values: number[]): number[] | undefined =>
    values.every((value, at) => value === usual[at]) ? undefined : values;
  return {
    name: name || undefined,
    translation: unless([0, 0, 0], translation),
    rotation: unless([0, 0, 0, 1], turn),
    scale: unless([1, 1, 1], sizes),
  };
}

/** Whether vertices survive the way into this frame and back. */
function isSound(world: mat4, extent: number): boolean {
  const longest = Math.max(...axesOf(world).map((axis) => vec3.length(axis)));
  const volume = Math.abs(mat4.determinant(world));
  return volume > FLATNESS * longest ** 3 && (extent * longest ** 2) / volume < LARGEST_COORDINATE;
}

/** Engines and normal maps do better without a negative scale. */
function unmirroredPose(matrix: mat4): Pose {
  return poseOfMatrix(mat4.scale(identity(), matrix, [mat4.determinant(matrix) < 0 ? -1 : 1, 1, 1]));
}
