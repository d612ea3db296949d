import { mat4, quat, vec3 } from 'gl-matrix';
import { matrixOfPose } from '../../animation/pose-nodes.ts';
import { type Pose } from '../../model/clip.ts';
import { identity } from '../../model/frame.ts';
import type { FbxObject } from './objects.ts';

/** A property's value at rest, or at some moment of a clip. */
export type Lookup = (model: FbxObject, name: string, usual: number[]) => number[];

export const AT_REST: Lookup = (model, name, usual) => model.numbers(name, usual);
const PIVOTS = ['RotationOffset', 'RotationPivot', 'ScalingOffset', 'ScalingPivot'];
export const SCALE = 'Lcl Scaling';
export const MOTION = ['Lcl Translation', 'Lcl Rotation', SCALE, 'PreRotation', 'PostRotation', ...PIVOTS];

const [ZEROS, ONES] = [0, 1].map((value) => [value, value, value]);
/** FBX's orders XYZ, XZY, YZX, YXZ, ZXY and ZYX turn about fixed axes, so gl-matrix names them backwards. */
export const ORDERS = ['zyx', 'yzx', 'xzy', 'zxy', 'yxz', 'xyz'] as const;

export const turnOf = (angles: number[], order = 0): quat =>
  angles[0] === 0 && angles[1] === 0 && angles[2] === 0
    ? [0, 0, 0, 1]
    : quat.fromEuler([0, 0, 0, 1], angles[0], angles[1], angles[2], ORDERS[order] ?? ORDERS[0]);

/** Before any scale is inherited. */
export function ownPose(model: FbxObject, lookUp: Lookup): Pose {
  const pivots = PIVOTS.map((name) => lookUp(model, name, ZEROS));
  const [translation, scale] = [lookUp(model, 'Lcl Translation', ZEROS), lookUp(model, SCALE, ONES)];
  const turn = rotationOf(model, lookUp);
  // This runs for every joint at every frame, and few have pivots.
  if (pivots.every((pivot) => pivot[0] === 0 && pivot[1] === 0 && pivot[2] === 0))
    return translation.concat(turn as number[], scale);
  const [rotationOffset, rotationPivot, scalingOffset, scalingPivot] = pivots;
  const arm = scale.map((value, at) => scalingOffset[at] + (1 - value) * scalingPivot[at] - rotationPivot[at]) as vec3;
  vec3.transformQuat(arm, arm, turn);
  return [
    ...translation.map((value, at) => value + rotationOffset[at] + rotationPivot[at] + arm[at]),
    ...turn,
    ...scale,
  ];
}

function rotationOf(model: FbxObject, lookUp: Lookup): quat {
  const angles = lookUp(model, 'Lcl Rotation', ZEROS);
  if (!model.number('RotationActive', 1) || model.number('RotationSpaceForLimitOnly', 0)) return turnOf(angles);
  const turn = turnOf(lookUp(model, 'PreRotation', ZEROS));
  quat.multiply(turn, turn, turnOf(angles, model.number('RotationOrder', 0)));
  return quat.multiply(turn, turn, quat.conjugate([0, 0, 0, 1], turnOf(lookUp(model, 'PostRotation', ZEROS))));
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
