import { Box3, Line3, Matrix3, type Vector3 } from 'three';
import type { Triangle } from '../modelling/mesh.ts';
import { centreOf, distanceToSegment, edgesOf } from '../modelling/polygon.ts';
import type { Spot } from './paint.ts';
import { panelling } from './panels.ts';

export interface Crease {
  edge: Line3;
  bounds: Box3;
  isRidge: boolean;
}

/** How far wear spreads from a ridge, and dirt from a valley. */
const RIDGE_REACH = 0.25;
const VALLEY_REACH = 1;

/** The hard edges of the ship, each once. */
export function findCreases(triangles: Triangle[]): Crease[] {
  return triangles.flatMap(({ points, vertices, neighbours, normal, smoothingGroup }) =>
    edgesOf(points).flatMap(([from, to], index) => {
      const other = neighbours[index];
      if (!other || vertices[index] > vertices[(index + 1) % 3]) return [];
      if (other.smoothingGroup === smoothingGroup || other.normal.angleTo(normal) < 0.45) return [];
      const isRidge = centreOf(other.points).sub(from).dot(normal) < 0;
      const bounds = new Box3().setFromPoints([from, to]).expandByScalar(isRidge ? RIDGE_REACH : VALLEY_REACH);
      return [{ edge: new Line3(from, to), bounds, isRidge }];
    }),
  );
}

/** Takes (u, v, 1) to the point on the triangle's plane, so its first two columns are the UV derivatives. */
export function uvToWorld({ points, uvs }: Triangle): Matrix3 {
  const fromWeights = new Matrix3().fromArray(uvs.flatMap(({ x, y }) => [x, y, 1]));
  return new Matrix3().fromArray(points.flatMap((point) => point.toArray())).multiply(fromWeights.invert());
}

/** Returns a function that describes any point of the triangle. */
export function surveyor(triangle: Triangle, creases: Crease[]): (position: Vector3) => Spot {
  const { part, face, normal, points } = triangle;
  const bounds = new Box3().setFromPoints(points);
  const nearby = creases.filter((crease) => crease.bounds.intersectsBox(bounds));
  const panelAt = panelling(face.facet, face.strip >= 0 && face.band === undefined);
  return (position) => {
    const spot = { part: part.name, position, normal, panel: panelAt(position), toRidge: 9, toValley: 9 };
    for (const crease of nearby) {
      if (!crease.bounds.containsPoint(position)) continue;
      const distance = distanceToSegment(position, crease.edge);
      if (crease.isRidge) spot.toRidge = Math.min(spot.toRidge, distance);
      else spot.toValley = Math.min(spot.toValley, distance);
    }
    return spot;
  };
}
