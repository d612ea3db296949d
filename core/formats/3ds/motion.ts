import { mat4, quat, vec3 } from 'gl-matrix';
import { matrixOfPose } from '../../animation/pose-nodes.ts';
import { poseOfMatrix } from '../../asset/place-nodes.ts';
import { splitPose, type Pose } from '../../model/clip.ts';
import { identity, inverseOf, product } from '../../model/frame.ts';
import { curveOf, turningCurveOf, type Curve } from './curves.ts';
import type { Placing } from './keyframer.ts';
import type { NamedObject } from './objects.ts';

/** Where a node is at each time, relative to its parent. */
export interface Motion {
  parent?: Motion;
  /** Those that change its pose. */
  curves: Curve[];
  poseAt: (time: number) => Pose;
}

const isMoving = ({ times }: Curve): boolean => times.length > 1;
const lineOf = (motion?: Motion): Motion[] => (motion ? [...lineOf(motion.parent), motion] : []);
const worldAt = (motion: Motion | undefined, time: number): mat4 =>
  product(...lineOf(motion).map(({ poseAt }) => matrixOfPose(poseAt(time))));

export function motionOf({ keys }: Placing, position = [0, 0, 0], parent?: Motion): Motion {
  // An exporter that does not know the scale writes one key of zeros.
  const only = keys.scale.length === 1 && keys.scale[0].values.map((value) => value || 1);
  const scale = only ? curveOf([], only) : curveOf(keys.scale, [1, 1, 1]);
  const curves = [curveOf(keys.translation, position), turningCurveOf(keys.rotation), scale];
  return { parent, curves: curves.filter(isMoving), poseAt: (time) => curves.flatMap(({ at }) => at(time)) };
}

/** Turns a camera or a spot to its target, with Z up. As in Max, its children turn with it. */
export function aimed(own: Motion, { keys }: Placing, aim: NonNullable<NamedObject['aim']>, target?: Motion): Motion {
  const roll = curveOf(keys.roll, [aim.roll]);
  const poseAt = (time: number): Pose => {
    const [pose, above] = [own.poseAt(time), worldAt(own.parent, time)];
    const eye = vec3.transformMat4([0, 0, 0], pose as vec3, above);
    const seen = target ? mat4.getTranslation([0, 0, 0], worldAt(target, time)) : (aim.target as vec3);
    const isUpright = eye[0] !== seen[0] || eye[1] !== seen[1];
    const world = vec3.exactEquals(eye, seen)
      ? identity()
      : mat4.targetTo(identity(), eye, seen, isUpright ? [0, 0, 1] : [0, 1, 0]);
    const turn = splitPose(poseOfMatrix(product(inverseOf(above), world))).rotation as quat;
    quat.rotateZ(turn, turn, (-roll.at(time)[0] * Math.PI) / 180);
    return [...splitPose(pose).translation, ...turn, 1, 1, 1];
  };
  const curves = new Set([roll, ...[...lineOf(own), ...lineOf(target)].flatMap((motion) => motion.curves)]);
  return { ...own, poseAt, curves: [...curves].filter(isMoving).map((curve) => ({ ...curve, isCurved: true })) };
}
