import { mat4, quat, vec3 } from 'gl-matrix';
import { matrixOfPose } from '../../../core/animation/pose-nodes.ts';
import { POSE_RANGES, type Pose } from '../../../core/model/clip.ts';
import { identity, poseOfMatrix } from '../../../core/scene/place-nodes.ts';
import type { FbxObject } from './objects.ts';

/** A property's value at rest, or at some moment of a clip. */
export type Lookup = (model: FbxObject, name: string, usual: number[]) => number[];

export const AT_REST: Lookup = (model, name, usual) => model.numbers(name, usual);
export const PIVOTS = ['RotationOffset', 'RotationPivot', 'ScalingOffset', 'ScalingPivot'];

const [ZEROS, ONES] = [0, 1].map((value) => [value, value, value]);
/** FBX's orders XYZ, XZY, YZX, YXZ, ZXY and ZYX turn about fixed axes, so gl-matrix names them backwards. */
const ORDERS = ['zyx', 'yzx', 'xzy', 'zxy', 'yxz', 'xyz'] as const;
/** How a node takes its parent's scale: along its own axes, as any matrix would, or not at all. */
const INHERIT = { ownAxes: 0, plainly: 1, never: 2 };

const turnOf = ([x, y, z]: number[], order = 0): quat =>
  quat.fromEuler([0, 0, 0, 1], x, y, z, ORDERS[order] ?? ORDERS[0]);

export function parentOf(model: FbxObject): FbxObject | undefined {
  return model.owners.find(({ object, property }) => object.record.name === 'Model' && !property)?.object;
}

/** The parent, if its scale is a part of this node's pose. */
export function scaleSourceOf(model: FbxObject): FbxObject | undefined {
  return model.number('InheritType', INHERIT.plainly) === INHERIT.plainly ? undefined : parentOf(model);
}

export function poseOf(model: FbxObject, lookUp: Lookup): Pose {
  const pose = ownPose(model, lookUp);
  const parent = scaleSourceOf(model);
  const parentScale = parent ? lookUp(parent, 'Lcl Scaling', ONES) : ONES;
  const isUndone = model.number('InheritType', INHERIT.plainly) === INHERIT.never;
  if (parentScale.includes(0)) return pose;
  if (parentScale.every((value) => Math.abs(value / parentScale[0] - 1) < 1e-5))
    return pose.map((value, at) => (isUndone && at >= POSE_RANGES.scale[0] ? value / parentScale[0] : value));

  const matrix = mat4.fromScaling(identity(), vec3.inverse([0, 0, 0], parentScale as vec3));
  mat4.multiply(matrix, matrix, matrixOfPose(pose));
  if (!isUndone) mat4.scale(matrix, matrix, parentScale as vec3);
  return poseOfMatrix(matrix).toSpliced(0, 3, ...pose.slice(0, 3));
}

function ownPose(model: FbxObject, lookUp: Lookup): Pose {
  const [rotationOffset, rotationPivot, scalingOffset, scalingPivot] = PIVOTS.map((name) => lookUp(model, name, ZEROS));
  const [translation, scale] = [lookUp(model, 'Lcl Translation', ZEROS), lookUp(model, 'Lcl Scaling', ONES)];
  const turn = turnOf(lookUp(model, 'PreRotation', ZEROS));
  quat.multiply(turn, turn, turnOf(lookUp(model, 'Lcl Rotation', ZEROS), model.number('RotationOrder', 0)));
  quat.multiply(turn, turn, quat.conjugate([0, 0, 0, 1], turnOf(lookUp(model, 'PostRotation', ZEROS))));
  const arm = scale.map((value, at) => scalingOffset[at] + (1 - value) * scalingPivot[at] - rotationPivot[at]) as vec3;
  vec3.transformQuat(arm, arm, turn);
  return [
    ...translation.map((value, at) => value + rotationOffset[at] + rotationPivot[at] + arm[at]),
    ...turn,
    ...scale,
  ];
}

/** Max's object offset: it moves a node's mesh, but not its children. */
export function geometricMatrix(model: FbxObject): mat4 {
  const turn = turnOf(model.numbers('GeometricRotation', ZEROS));
  return matrixOfPose([
    ...model.numbers('GeometricTranslation', ZEROS),
    ...turn,
    ...model.numbers('GeometricScaling', ONES),
  ]);
}

/** Takes the file's right, up and front to x, y and z. */
export function axisFix(settings: FbxObject): mat4 {
  const matrix = mat4.fromScaling(identity(), [0, 0, 0]);
  ['Coord', 'Up', 'Front'].forEach((name, row) => {
    matrix[4 * (settings.number(`${name}Axis`, row) & 3) + row] = settings.number(`${name}AxisSign`, 1);
  });
  return Math.abs(mat4.determinant(matrix)) === 1 ? matrix : identity();
}
