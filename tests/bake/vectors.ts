import type { Vec3 } from '../../core/model/model.ts';

export const add = (a: Vec3, b: Vec3, times: number = 1): Vec3 => [
  a[0] + b[0] * times,
  a[1] + b[1] * times,
  a[2] + b[2] * times,
];
export const subtract = (a: Vec3, b: Vec3): Vec3 => add(a, b, -1);
export const scale = (a: Vec3, factor: number): Vec3 => add([0, 0, 0], a, factor);
export const dot = (a: Vec3, b: Vec3): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const unit = (a: Vec3): Vec3 => scale(a, 1 / Math.hypot(...a));
export const cross = (a: Vec3, b: Vec3): Vec3 => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];

/** Two unit vectors at right angles to a unit vector and to each other. */
export function axesAbout(normal: Vec3): [Vec3, Vec3] {
  const tangent = unit(cross(Math.abs(normal[0]) < 0.7 ? [1, 0, 0] : [0, 1, 0], normal));
  return [tangent, cross(normal, tangent)];
}
