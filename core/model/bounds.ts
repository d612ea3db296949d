import type { Vec3 } from './model.ts';

export interface Bounds {
  min: Vec3;
  max: Vec3;
}

export const boundsOf = (positions: ArrayLike<number>): Bounds => rangeOf(positions, 3) as Bounds;

/** The least and the greatest in each lane, of rows that have so many. */
export function rangeOf(values: ArrayLike<number>, lanes: number): { min: number[]; max: number[] } {
  const [min, max]: number[][] = [[], []];
  for (let lane = 0; lane < lanes; lane++) {
    let least = Infinity;
    let most = -Infinity;
    for (let at = lane; at < values.length; at += lanes) {
      if (values[at] < least) least = values[at];
      if (values[at] > most) most = values[at];
    }
    min.push(least);
    max.push(most);
  }
  return { min, max };
}

export function unionOf(all: Bounds[]): Bounds {
  const min: Vec3 = [Infinity, Infinity, Infinity];
  const max: Vec3 = [-Infinity, -Infinity, -Infinity];
  for (const one of all) {
    for (let axis = 0; axis < 3; axis++) {
      min[axis] = Math.min(min[axis], one.min[axis]);
      max[axis] = Math.max(max[axis], one.max[axis]);
    }
  }
  return { min, max };
}

/** Around the box once a matrix has taken it somewhere. */
export function placeBounds({ min, max }: Bounds, matrix: ArrayLike<number>): Bounds {
  const end = (pick: typeof Math.min): Vec3 =>
    [0, 1, 2].map((row) =>
      min.reduce(
        (sum, least, axis) => sum + pick(least * matrix[4 * axis + row], max[axis] * matrix[4 * axis + row]),
        matrix[12 + row],
      ),
    ) as Vec3;
  return { min: end(Math.min), max: end(Math.max) };
}

export function diagonalOf({ min, max }: Bounds): number {
  return Math.hypot(max[0] - min[0], max[1] - min[1], max[2] - min[2]);
}

export function centreOf({ min, max }: Bounds): Vec3 {
  return [(min[0] + max[0]) / 2, (min[1] + max[1]) / 2, (min[2] + max[2]) / 2];
}

/** How far the farthest vertex lies from `centre`. */
export function radiusAbout([x, y, z]: Vec3, positions: Float32Array): number {
  let squared = 0;
  for (let at = 0; at < positions.length; at += 3) {
    const [dx, dy, dz] = [positions[at] - x, positions[at + 1] - y, positions[at + 2] - z];
    squared = Math.max(squared, dx * dx + dy * dy + dz * dz);
  }
  return Math.sqrt(squared);
}
