import { boundsOf, diagonalOf, type Bounds } from '../model/bounds.ts';
import type { Mesh, Model, Part } from '../model/model.ts';
import { doubleAreaOf } from './measure.ts';

/** A floor is huge when its diagonal is this many times that of all that stands on it. */
const HUGE = 5;
/** Shares of the whole diagonal. */
const MOST_THICKNESS = 0.02;
const LEVEL = 1e-5;

/** Around the corners of those parts that lie above a height, and the other corners of their triangles. */
export function boundsOfParts({ positions, indices }: Mesh, parts: Part[], above = -Infinity): Bounds {
  const bounds = boundsOf([]);
  const { min, max } = bounds;
  for (const { firstTriangle, triangleCount } of parts) {
    for (let first = 3 * firstTriangle; first < 3 * (firstTriangle + triangleCount); first += 3) {
      const [a, b, c] = [3 * indices[first], 3 * indices[first + 1], 3 * indices[first + 2]];
      if (Math.max(positions[a + 1], positions[b + 1], positions[c + 1]) <= above) continue;
      for (let axis = 0; axis < 3; axis++) {
        min[axis] = Math.min(min[axis], positions[a + axis], positions[b + axis], positions[c + axis]);
        max[axis] = Math.max(max[axis], positions[a + axis], positions[b + axis], positions[c + axis]);
      }
    }
  }
  return bounds;
}

/** If the model is a small prop on a huge level floor, the prop's box. They may be one object. */
export function propOnFloor({ mesh, parts }: Pick<Model, 'mesh' | 'parts'>, whole: Bounds): Bounds | undefined {
  const diagonal = diagonalOf(whole);
  if (whole.max[1] - whole.min[1] > diagonal * (1 / HUGE + MOST_THICKNESS)) return undefined;
  const { positions, indices } = mesh;
  const levels: { height: number; area: number }[] = [];
  for (const { firstTriangle, triangleCount } of parts) {
    for (let first = 3 * firstTriangle; first < 3 * (firstTriangle + triangleCount); first += 3) {
      const [a, b, c] = [indices[first], indices[first + 1], indices[first + 2]];
      const height = Math.max(positions[3 * a + 1], positions[3 * b + 1], positions[3 * c + 1]);
      const low = Math.min(positions[3 * a + 1], positions[3 * b + 1], positions[3 * c + 1]);
      if (height - low > LEVEL * diagonal || height - whole.min[1] > MOST_THICKNESS * diagonal) continue;
      const level = (levels[Math.round((height - whole.min[1]) / (LEVEL * diagonal))] ??= { height, area: 0 });
      level.area += doubleAreaOf(positions, a, b, c) / 2;
    }
  }
  const spread = (whole.max[0] - whole.min[0]) * (whole.max[2] - whole.min[2]);
  const floor = levels.filter(({ area }) => area > spread / 3).at(-1);
  if (!floor) return undefined;
  const prop = boundsOfParts(mesh, parts, floor.height + 2 * LEVEL * diagonal);
  return HUGE * diagonalOf(prop) < diagonal ? prop : undefined;
}
