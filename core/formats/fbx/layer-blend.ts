import { mat3, quat } from 'gl-matrix';
import type { FbxObject } from './objects.ts';
import { ORDERS, SCALE, turnOf } from './transform.ts';

const MODE = { additive: 0, override: 1 };

/** The value of a model's property with one more animation layer on top. `weight` runs from 0 to 1. */
export function blendLayer(
  layer: FbxObject,
  weight: number,
  [model, property]: [FbxObject, string],
  below: number[],
  own: number[],
): number[] {
  const mode = layer.number('BlendMode', MODE.additive);
  if (mode === MODE.override) return own;
  const isAdded = mode === MODE.additive;
  const kept = isAdded ? 1 : 1 - weight;
  if (property === SCALE && layer.number('ScaleAccumulationMode', 0) === 0)
    return below.map((value, at) => power(value, kept) * power(own[at], weight));
  if (property !== 'Lcl Rotation' || layer.number('RotationAccumulationMode', 0) !== 0)
    return below.map((value, at) => kept * value + weight * own[at]);

  const order = model.number('RotationOrder', 0);
  const [under, over] = [below, own].map((angles) => turnOf(angles, order));
  const turn = quat.slerp([0, 0, 0, 1], isAdded ? [0, 0, 0, 1] : under, over, weight);
  return anglesOf(isAdded ? quat.multiply(turn, under, turn) : turn, order);
}

const power = (value: number, exponent: number): number =>
  exponent === 0 ? 1 : Math.sign(value) * Math.abs(value) ** exponent;

/** The opposite of `turnOf`. */
function anglesOf(turn: quat, order: number): number[] {
  const [last, middle, first] = Array.from(ORDERS[order] ?? ORDERS[0], (axis) => 'xyz'.indexOf(axis));
  const matrix = mat3.fromQuat([0, 0, 0, 0, 0, 0, 0, 0, 0], turn);
  const entry = (row: number, column: number): number => matrix[3 * column + row];
  const sign = (first + 1) % 3 === middle ? 1 : -1;
  const cosine = Math.hypot(entry(first, first), entry(middle, first));
  const angles = [0, 0, 0];
  angles[middle] = Math.atan2(-sign * entry(last, first), cosine);
  if (cosine < 1e-9) angles[first] = Math.atan2(-sign * entry(middle, last), entry(middle, middle));
  else {
    angles[first] = Math.atan2(sign * entry(last, middle), entry(last, last));
    angles[last] = Math.atan2(sign * entry(middle, first), entry(first, first));
  }
  return angles.map((angle) => (180 * angle) / Math.PI);
}
