import { InputError } from '../diagnostic.ts';
import { POSE_RANGES, type Pose, type Track } from '../model/clip.ts';
import type { Model } from '../model/model.ts';
import { allFinite } from './finite.ts';

/** Which old axis each new one is, and its sign. Z up is a quarter turn about X, as in Max and Blender. */
const AXES = {
  y: { from: [0, 1, 2], signs: [1, 1, 1] },
  z: { from: [0, 2, 1], signs: [1, -1, 1] },
};

/**
 * The model as if it had been made with another up axis and unit. Each node's own axes are named anew too, so a node
 * that was neither turned nor scaled still is neither.
 */
export function inEngineSpace(model: Model, { up, scale }: { up: keyof typeof AXES; scale: number }): Model {
  if (up === 'y' && scale === 1) return model;
  const { from, signs } = AXES[up];
  const lengths = signs.map((sign) => sign * scale);

  /** Changes the first three of every `size` numbers. */
  function change<Values extends Float32Array | number[]>(values: Values, size: number, factors: number[]): Values {
    const changed = values.slice() as Values;
    for (let at = 0; at < values.length; at += size) {
      for (let axis = 0; axis < 3; axis++) changed[at + axis] = factors[axis] * values[at + from[axis]] + 0;
    }
    if (!allFinite(changed instanceof Float32Array ? changed : Float32Array.from(changed))) {
      throw new InputError(`at a scale of ${scale}, its coordinates are too large to store`);
    }
    return changed;
  }
  const changeFrame = (frame: number[]): number[] => [
    ...from.flatMap((old, axis) =>
      change(
        frame.slice(3 * old, 3 * old + 3),
        3,
        signs.map((sign) => sign * signs[axis]),
      ),
    ),
    ...change(frame.slice(9), 3, lengths),
  ];
  function changePath<Values extends Float32Array | number[]>(path: Track['path'], values: Values): Values {
    if (path === 'weights') return values;
    return path === 'rotation' ? change(values, 4, signs) : change(values, 3, path === 'scale' ? [1, 1, 1] : lengths);
  }
  const changePose = (pose: Pose): Pose =>
    Object.entries(POSE_RANGES).flatMap(([path, range]) => changePath(path as Track['path'], pose.slice(...range)));

  const { mesh, nodes, joints, clips } = model;
  return {
    ...model,
    mesh: {
      ...mesh,
      positions: change(mesh.positions, 3, lengths),
      normals: change(mesh.normals, 3, signs),
      tangents: mesh.tangents && change(mesh.tangents, 4, signs),
      morphs: mesh.morphs?.map(({ vertices, positions, normals }) => ({
        vertices,
        positions: change(positions, 3, lengths),
        normals: change(normals, 3, signs),
      })),
    },
    nodes: nodes.map((node) => ({ ...node, frame: changeFrame(node.frame), pose: node.pose && changePose(node.pose) })),
    joints: joints?.map((joint) => ({ ...joint, inverseBind: changeFrame(joint.inverseBind) })),
    clips: clips?.map((clip) => ({
      ...clip,
      tracks: clip.tracks.map((track) => ({ ...track, values: changePath(track.path, track.values) })),
    })),
  };
}
