import { quat } from 'gl-matrix';
import { InputError } from '../diagnostic.ts';
import { POSE_RANGES, type Pose, type Track } from '../model/clip.ts';
import type { Camera } from '../model/details.ts';
import type { Material } from '../model/material.ts';
import type { Model, SceneNode, Vec3 } from '../model/model.ts';
import { allFinite } from './finite.ts';

/** Which old axis each new one is, and its sign; and the same turn as a quaternion. */
interface Axes {
  from: number[];
  signs: number[];
  turn: quat;
}

/** Z up is a quarter turn about X, as in Max and Blender. */
export const AXES: Record<'y' | 'z', Axes> = {
  y: { from: [0, 1, 2], signs: [1, 1, 1], turn: [0, 0, 0, 1] },
  z: { from: [0, 2, 1], signs: [1, -1, 1], turn: [Math.SQRT1_2, 0, 0, Math.SQRT1_2] },
};

const FROM_Z_UP: Axes = { from: [0, 2, 1], signs: [1, 1, -1], turn: [-Math.SQRT1_2, 0, 0, Math.SQRT1_2] };

interface EngineSpace {
  up: keyof typeof AXES;
  scale: number;
}

export type Numbers = Float32Array | number[];

/** Refuses what a scale has made too large for a float. */
export function storable<Values extends Numbers>(values: Values, scale: number): Values {
  if (allFinite(values instanceof Float32Array ? values : Float32Array.from(values))) return values;
  throw new InputError(`at a scale of ${scale}, its coordinates are too large to store`);
}

/**
 * The model as if it had been made with another up axis and unit. Each node's own axes are named anew too, so a node
 * that was neither turned nor scaled still is neither. A camera or a light points along its -Z whichever way is up, so
 * its node keeps its axes, and so do those below it.
 */
export function inEngineSpace(model: Model, { up, scale }: EngineSpace): Model {
  return inSpace(model, AXES[up], scale);
}

/** Undoes `inEngineSpace`. */
export function outOfEngineSpace(model: Model, { up, scale }: EngineSpace): Model {
  return inSpace(model, up === 'z' ? FROM_Z_UP : AXES.y, 1 / scale);
}

function inSpace(model: Model, world: Axes, scale: number): Model {
  if (world === AXES.y && scale === 1) return model;
  const { mesh, nodes, joints, clips, copies, loose, origin, materials } = model;
  const ownAxes: Axes[] = [];
  for (const { parent, camera, light } of nodes) ownAxes.push((camera ?? light) ? AXES.y : (ownAxes[parent] ?? world));

  /** Changes the first three of every `size` numbers. */
  function change<Values extends Numbers>(values: Values, size: number, { from, signs }: Axes, factor = 1): Values {
    const changed = values.slice() as Values;
    for (let at = 0; at < values.length; at += size) {
      for (let axis = 0; axis < 3; axis++) changed[at + axis] = factor * signs[axis] * values[at + from[axis]] + 0;
    }
    return storable(changed, scale);
  }
  /** Of a frame that takes the `inner` space into the `outer`. */
  const changeFrame = (frame: number[], inner: Axes, outer: Axes): number[] => [
    ...inner.from.flatMap((old, axis) => change(frame.slice(3 * old, 3 * old + 3), 3, outer, inner.signs[axis])),
    ...change(frame.slice(9), 3, outer, scale),
  ];
  function changePath<Values extends Numbers>(node: number, path: Track['path'], values: Values): Values {
    const [own, above] = [ownAxes[node], ownAxes[nodes[node].parent] ?? world];
    if (path === 'weights') return values;
    if (path === 'translation') return change(values, 3, above, scale);
    if (path === 'scale') return change(values, 3, { ...own, signs: [1, 1, 1] });
    return own === above ? change(values, 4, own) : turnedBy(above.turn, values);
  }
  const changePose = (node: number, pose: Pose): Pose =>
    Object.entries(POSE_RANGES).flatMap(([path, range]) =>
      changePath(node, path as Track['path'], pose.slice(...range)),
    );
  const changeShape = <Shape extends { positions: Float32Array; normals?: Float32Array }>(shape: Shape): Shape => ({
    ...shape,
    positions: change(shape.positions, 3, world, scale),
    normals: shape.normals && change(shape.normals, 3, world),
  });

  return {
    ...model,
    mesh: {
      ...changeShape(mesh),
      tangents: mesh.tangents && change(mesh.tangents, 4, world),
      morphs: mesh.morphs?.map(changeShape),
    },
    nodes: nodes.map((node, index) => ({
      ...withReachScaled(node, scale),
      frame: changeFrame(node.frame, ownAxes[index], world),
      pose: node.pose && changePose(index, node.pose),
    })),
    materials: materials.map((material) => withVolumeScaled(material, scale)),
    joints: joints?.map(({ node, inverseBind }) => ({
      node,
      inverseBind: changeFrame(inverseBind, world, ownAxes[node]),
    })),
    clips: clips?.map((clip) => ({
      ...clip,
      tracks: clip.tracks.map((track) => ({ ...track, values: changePath(track.node, track.path, track.values) })),
    })),
    copies: copies?.map((copy) => ({ ...copy, frame: changeFrame(copy.frame, world, world) })),
    loose: loose?.map(changeShape),
    origin: origin && change<Vec3>(origin, 3, world, scale),
  };
}

export function turnedBy<Values extends Numbers>(turn: quat, quaternions: Values): Values {
  const turned = quaternions.slice() as Values;
  for (let at = 0; at < turned.length; at += 4) {
    const product = quat.multiply([0, 0, 0, 1], turn, quaternions.slice(at, at + 4) as quat);
    for (let lane = 0; lane < 4; lane++) turned[at + lane] = product[lane];
  }
  return turned;
}

/** The same, but for the numbers under these keys. */
function withScaled<Values extends object>(values: Values, keys: string[], scale: number): Values {
  const lengths = Object.entries(values).filter(([key, value]) => keys.includes(key) && typeof value === 'number');
  return { ...values, ...Object.fromEntries(lengths.map(([key, value]) => [key, scale * value])) };
}

function withReachScaled(node: SceneNode, scale: number): SceneNode {
  const { camera, light } = node;
  return {
    ...node,
    camera: camera && withScaled<Camera>(camera, ['near', 'far', 'halfWidth', 'halfHeight'], scale),
    light: light && withScaled(light, ['range'], scale),
  };
}

function withVolumeScaled(material: Material, scale: number): Material {
  const volume = material.extensions?.KHR_materials_volume;
  if (!volume) return material;
  const scaled = withScaled(volume, ['thicknessFactor', 'attenuationDistance'], scale);
  return { ...material, extensions: { ...material.extensions, KHR_materials_volume: scaled } };
}
