import { type Line3, Plane, Vector2, Vector3 } from 'three';

export type Pair = [number, number];
export type Triple = [number, number, number];

/** Points closer than this are one vertex. */
export const WELD_DISTANCE = 0.004;

export function edgesOf<Corner>(loop: Corner[]): [Corner, Corner][] {
  return loop.map((corner, index) => [corner, loop[(index + 1) % loop.length]]);
}

export function centreOf(points: Vector3[]): Vector3 {
  return points.reduce((sum, point) => sum.add(point), new Vector3()).divideScalar(points.length);
}

const nearest = new Vector3();

export function distanceToSegment(point: Vector3, segment: Line3): number {
  return segment.closestPointToPoint(point, true, nearest).distanceTo(point);
}

/** The normal of a counter-clockwise polygon, as long as the polygon's area. */
export function areaVector(points: Vector3[]): Vector3 {
  return edgesOf(points).reduce((sum, [from, to]) => sum.addScaledVector(from.clone().cross(to), 0.5), new Vector3());
}

export function normalOf(points: Vector3[]): Vector3 {
  return areaVector(points).normalize();
}

/** For each edge of a polygon, the plane that stands on it and faces inwards. */
export function fencesOf(points: Vector3[], normal: Vector3 = normalOf(points)): Plane[] {
  return edgesOf(points).map(([from, to]) =>
    new Plane().setFromNormalAndCoplanarPoint(normal.clone().cross(to.clone().sub(from)).normalize(), from),
  );
}

/** The piece of a convex polygon in front of a plane. */
export function clip(points: Vector3[], plane: Plane): Vector3[] {
  return edgesOf(points).flatMap(([from, to]) => {
    const [start, end] = [plane.distanceToPoint(from), plane.distanceToPoint(to)];
    const kept = start > -WELD_DISTANCE ? [from] : [];
    const crosses = Math.min(start, end) < -WELD_DISTANCE && Math.max(start, end) > WELD_DISTANCE;
    return crosses ? [...kept, from.clone().lerp(to, start / (start - end))] : kept;
  });
}

/** A projection along `normal` that keeps the winding of whatever faces that way. */
export function flattenAlong(normal: Vector3): (point: Vector3) => Vector2 {
  const helper = Math.abs(normal.z) < 0.9 ? new Vector3(0, 0, 1) : new Vector3(0, 1, 0);
  const right = helper.cross(normal).normalize();
  const up = normal.clone().cross(right);
  return (point) => new Vector2(point.dot(right), point.dot(up));
}

/** Gives coincident points one number. */
export class VertexPool {
  readonly points: Vector3[] = [];

  indexOf(point: Vector3): number {
    const known = this.points.findIndex((other) => other.distanceToSquared(point) < WELD_DISTANCE ** 2);
    return known >= 0 ? known : this.points.push(point) - 1;
  }
}
