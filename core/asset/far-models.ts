import type { mat4 } from 'gl-matrix';
import { listOf } from '../diagnostic.ts';
import { originNear } from '../geometry/origin.ts';
import { FLOAT_STEP } from '../geometry/precision.ts';
import { memoize } from '../memoize.ts';
import { boundsOf, centreOf, diagonalOf, placeBounds, unionOf, type Bounds } from '../model/bounds.ts';
import type { SceneNode, Vec3 } from '../model/model.ts';
import type { Warn } from './asset.ts';
import type { CompactMesh, Instance } from './instances.ts';

/** Rounding shows once it is over a millimetre, and over this share of an object. */
const [COARSE_STEP, COARSE_SHARE] = [1e-3, 1e-3];

const boundsOfMesh = ({ surfaces, loose }: CompactMesh): Bounds =>
  unionOf([...surfaces, ...loose].map(({ positions }) => boundsOf(positions)));

/** Where model space should start, if the instances lie so far out that floats would lose their shapes. */
export function originOf(instances: Instance[], nodes: SceneNode[], warn: Warn): Vec3 | undefined {
  const matrices = instances.map(({ matrix, binding }) => binding?.matrix ?? matrix);
  // What is not moved loses nothing that its file had.
  if (matrices.every((matrix) => !matrix[12] && !matrix[13] && !matrix[14])) return undefined;
  const local = memoize(boundsOfMesh);
  const boxes = instances.map(({ mesh }, at) => placeBounds(local(mesh), matrices[at]));
  const roundedFrom = (origin?: Vec3): number[] => [...boxes.keys()].filter((at) => isRounded(boxes[at], origin));
  const verticesOf = (some: number[]): number =>
    some.flatMap((at) => instances[at].mesh.surfaces).reduce((sum, { positions }) => sum + positions.length, 0);

  let origin = originNear(unionOf(boxes));
  let rounded = roundedFrom(origin);
  if (rounded.length === 0) return origin;
  // A site plan often has a marker at 0, 0, 0, and all the rest far away.
  const other = originNear(unionOf(rounded.map((at) => boxes[at])));
  if (verticesOf(roundedFrom(other)) < verticesOf(rounded)) [origin, rounded] = [other, roundedFrom(other)];
  const names = rounded.map((at) => nodes[instances[at].node].name);
  if (names.length > 0)
    warn(`far from the rest of the model, floats round the shape of the ${listOf('object', names)}`);
  return origin;
}

function isRounded(box: Bounds, origin: Vec3 = [0, 0, 0]): boolean {
  const step = FLOAT_STEP * Math.max(...centreOf(box).map((value, axis) => Math.abs(value - origin[axis])));
  return step > COARSE_STEP && diagonalOf(box) > COARSE_STEP && step > COARSE_SHARE * diagonalOf(box);
}

export function countedFrom(origin: Vec3, instance: Instance): Instance {
  const shifted = (matrix: mat4): mat4 =>
    Array.from(matrix, (value, at) => value - (at < 12 ? 0 : (origin.at(at - 12) ?? 0))) as mat4;
  const { matrix, binding } = instance;
  return { ...instance, matrix: shifted(matrix), binding: binding && { ...binding, matrix: shifted(binding.matrix) } };
}
