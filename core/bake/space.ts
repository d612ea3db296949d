import { type Bounds, centreOf, diagonalOf } from '../model/bounds.ts';
import type { Vec3 } from '../model/model.ts';

/** Centring and scaling let the kernels work in single precision with fixed tolerances, wherever the model is. */
export interface KernelSpace {
  centre: Vec3;
  /** The length in model units that is 1 to the kernels. */
  unit: number;
}

export function spaceAround(bounds: Bounds): KernelSpace {
  return { centre: centreOf(bounds), unit: diagonalOf(bounds) };
}

export function normalise(
  positions: Float32Array,
  { centre: [x, y, z], unit }: KernelSpace,
  target: Float32Array,
): void {
  const scale = 1 / unit;
  for (let at = 0; at < positions.length; at += 3) {
    target[at] = (positions[at] - x) * scale;
    target[at + 1] = (positions[at + 1] - y) * scale;
    target[at + 2] = (positions[at + 2] - z) * scale;
  }
}

/** What `kernels/detail.ts` calls `boxMapping`. Along a side with no length, every point is in the middle. */
export function boxMappingOf({ min, max }: Bounds, { centre, unit }: KernelSpace): number[] {
  const perLength = [0, 1, 2].map((axis) => (max[axis] - min[axis] > 1e-6 * unit ? 1 / (max[axis] - min[axis]) : 0));
  const offsets = perLength.map((scale, axis) => (scale ? (centre[axis] - min[axis]) * scale : 0.5));
  return [...perLength.map((scale) => scale * unit), 0, ...offsets, 0];
}
