import { Box3, Matrix4, Sphere, Vector3 } from 'three';
import { boundsOf, centreOf, radiusAbout } from '../core/model/bounds.ts';
import type { Part } from '../core/model/model.ts';
import { indicesOf } from '../core/model/parts.ts';

/** What there is to frame, and the height of the floor under it. */
export interface Reach {
  sphere: Sphere;
  floor: number;
  /** What was measured. None is empty. */
  clouds: PlacedCloud[];
}

/** Positions, with what holds them all. */
export interface Cloud {
  positions: Float32Array;
  box: Box3;
  sphere: Sphere;
}

export interface PlacedCloud {
  cloud: Cloud;
  matrix: Matrix4;
}

const UNMOVED = new Matrix4();

export function cloudOf(positions: Float32Array): Cloud {
  const bounds = boundsOf(positions);
  const centre = centreOf(bounds);
  const box = new Box3(new Vector3(...bounds.min), new Vector3(...bounds.max));
  return { positions, box, sphere: new Sphere(new Vector3(...centre), radiusAbout(centre, positions)) };
}

export const unmoved = (positions: Float32Array): PlacedCloud => ({ cloud: cloudOf(positions), matrix: UNMOVED });

/** Exact, though it looks at the positions only of those clouds that may stick out of what is known so far. */
export function reachOf(clouds: PlacedCloud[]): Reach {
  const filled = clouds.filter(({ cloud }) => cloud.positions.length > 0);
  if (filled.length === 0) return { sphere: new Sphere(new Vector3(), 1), floor: 0, clouds: [] };
  const [point, box, outerBox] = [new Vector3(), new Box3(), new Box3()];
  const visit = ({ cloud: { positions }, matrix }: PlacedCloud, take: () => unknown, end = positions.length): void => {
    for (let at = 0; at < end; at += 3) {
      point.fromArray(positions, at).applyMatrix4(matrix);
      take();
    }
  };
  const widen = (): Box3 => box.expandByPoint(point);
  for (const placed of filled) visit(placed, widen, 3);
  for (const placed of filled) {
    if (placed.matrix === UNMOVED) box.union(placed.cloud.box);
    else if (!box.containsBox(outerBox.copy(placed.cloud.box).applyMatrix4(placed.matrix))) visit(placed, widen);
  }

  const centre = box.getCenter(new Vector3());
  let radius = 0;
  const lengthen = (): number => (radius = Math.max(radius, point.distanceTo(centre)));
  for (const placed of filled) visit(placed, lengthen, 3);
  for (const placed of filled) {
    const { cloud, matrix } = placed;
    if (matrix !== UNMOVED) {
      if (farthestIn(outerBox.copy(cloud.box).applyMatrix4(matrix), centre) > radius) visit(placed, lengthen);
    } else if (centre.equals(cloud.sphere.center)) radius = Math.max(radius, cloud.sphere.radius);
    else radius = Math.max(radius, radiusAbout(centre.toArray(), cloud.positions));
  }
  return { sphere: new Sphere(centre, radius || 1), floor: box.min.y, clouds: filled };
}

/** A sphere that holds them all, with room to spare. It looks at no positions. */
export function sphereAround(clouds: PlacedCloud[]): Sphere {
  const [all, one] = [new Sphere(), new Sphere()];
  for (const { cloud, matrix } of clouds)
    if (cloud.positions.length > 0) all.union(one.copy(cloud.sphere).applyMatrix4(matrix));
  return Object.assign(all, { radius: all.radius > 0 ? all.radius : 1 });
}

function farthestIn({ min, max }: Box3, { x, y, z }: Vector3): number {
  return Math.hypot(Math.max(x - min.x, max.x - x), Math.max(y - min.y, max.y - y), Math.max(z - min.z, max.z - z));
}

/** A copy of the positions that these parts use. */
export function positionsOf(parts: Part[], indices: Uint32Array, positions: Float32Array): Float32Array {
  let [first, end] = [positions.length / 3, 0];
  for (const part of parts) {
    for (const vertex of indicesOf(indices, part)) {
      if (vertex < first) first = vertex;
      if (vertex >= end) end = vertex + 1;
    }
  }
  const isTaken = new Uint8Array(Math.max(0, end - first));
  const taken = new Float32Array(3 * isTaken.length);
  let length = 0;
  for (const part of parts) {
    for (const vertex of indicesOf(indices, part)) {
      if (isTaken[vertex - first]) continue;
      isTaken[vertex - first] = 1;
      for (let axis = 0; axis < 3; axis++) taken[length++] = positions[3 * vertex + axis];
    }
  }
  return length < taken.length ? taken.slice(0, length) : taken;
}
