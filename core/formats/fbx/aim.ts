import { mat4, vec3 } from 'gl-matrix';
import { combineTurns } from '../../animation/turns.ts';
import { splitPose, type Pose } from '../../model/clip.ts';
import type { NodeDetails } from '../../model/details.ts';
import { identity, inverseOf, product } from '../../model/frame.ts';
import type { FbxObject } from './objects.ts';

/** A quarter turn that takes -Z to where an FBX camera or light points, and the two axes that it swaps. */
export interface Aim {
  turn: number[];
  swapped: [number, number];
}

const CAMERA: Aim = { turn: [0, -Math.SQRT1_2, 0, Math.SQRT1_2], swapped: [0, 2] };
const LIGHT: Aim = { turn: [-Math.SQRT1_2, 0, 0, Math.SQRT1_2], swapped: [1, 2] };

/** An FBX camera looks along +X, and a light shines along -Y. */
export function aimOf({ camera, light }: NodeDetails): Aim | undefined {
  if (camera) return CAMERA;
  return light && LIGHT;
}

/** It has no size, though Blender gives it the scale of 100 that it takes off a mesh. */
export function aimed(pose: Pose, { turn, swapped: [a, b] }: Aim): Pose {
  const { translation, rotation, scale } = splitPose(pose);
  [scale[a], scale[b]] = [scale[b], scale[a]];
  return [...translation, ...combineTurns(rotation, turn), ...scale.map((value) => (value < 0 ? -1 : 1))];
}

/** The node that a camera or light is kept pointing at. */
export function targetOf(model: FbxObject): FbxObject | undefined {
  return model.links.find(({ property }) => property === 'LookAtProperty')?.object;
}

/** Relative to `world`, a frame at the same place whose -Z points at `target`, as upright as it can be. */
export function pointingAt(world: mat4, target: mat4): mat4 | undefined {
  const [from, to] = [world, target].map((matrix) => mat4.getTranslation([0, 0, 0], matrix));
  const way = vec3.normalize([0, 0, 0], vec3.subtract([0, 0, 0], to, from));
  if (vec3.length(way) === 0) return undefined;
  const facing = mat4.targetTo(identity(), from, to, Math.abs(way[1]) > 0.9999 ? [0, 0, -1] : [0, 1, 0]);
  return product(inverseOf(world), facing);
}
