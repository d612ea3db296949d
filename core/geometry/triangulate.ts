import earcut from 'earcut';
import { enforceLimit, LIMITS } from '../limits.ts';

/**
 * Cuts polygons into triangles. `rows` holds the position of each polygon corner, and `ends` where each polygon stops.
 * Gives each triangle's three polygon corners, and its polygon. A polygon with under three corners gives none.
 */
export function cutPolygons(
  positions: Float32Array,
  rows: Int32Array,
  ends: Int32Array,
): { corners: Int32Array; polygons: Int32Array } {
  const triangleCount = countTriangles(ends);
  enforceLimit(LIMITS.triangles, triangleCount);
  const corners = new Int32Array(3 * triangleCount);
  const polygons = new Int32Array(triangleCount);
  for (let polygon = 0, first = 0, at = 0; polygon < ends.length; polygon++) {
    const end = ends[polygon];
    const concave = end - first > 3 && triangulateConcave(positions, rows.subarray(first, end));
    for (let triangle = 0; triangle < end - first - 2; triangle++) {
      polygons[at / 3] = polygon;
      for (let corner = 0; corner < 3; corner++) {
        corners[at++] = first + (concave ? concave[3 * triangle + corner] : corner && triangle + corner);
      }
    }
    first = end;
  }
  return { corners, polygons };
}

function countTriangles(ends: Int32Array): number {
  let count = 0;
  for (let at = 0; at < ends.length; at++) count += Math.max(0, ends[at] - (at && ends[at - 1]) - 2);
  return count;
}

/** The triangles of a strip, or of a fan. */
export function unrollStrip(corners: ArrayLike<number>, isFan = false): Uint32Array {
  enforceLimit(LIMITS.triangles, corners.length - 2);
  const indices = new Uint32Array(3 * Math.max(0, corners.length - 2));
  for (let triangle = 0; triangle < corners.length - 2; triangle++) {
    const swap = isFan ? 0 : triangle % 2;
    indices[3 * triangle] = corners[isFan ? 0 : triangle];
    indices[3 * triangle + 1] = corners[triangle + 1 + swap];
    indices[3 * triangle + 2] = corners[triangle + 2 - swap];
  }
  return indices;
}

/**
 * Cuts a polygon into `rows.length - 2` triangles with its winding, as positions in `rows`.
 * Returns undefined for a convex polygon, where a fan from the first corner is right.
 */
export function triangulateConcave(positions: Float32Array, rows: ArrayLike<number>): number[] | undefined {
  const flat = flatten(positions, rows);
  const count = rows.length;
  let convex = true;
  for (let corner = 0; convex && corner < count; corner++) {
    convex = !(turn(flat, corner, (corner + 1) % count, (corner + 2) % count) < 0);
  }
  if (convex) return undefined;

  const triangles = earcut(flat);
  for (let at = 0; at < triangles.length; at += 3) {
    const [a, b, c] = triangles.slice(at, at + 3);
    if (turn(flat, a, b, c) < 0) triangles.splice(at, 3, a, c, b);
  }
  // earcut leaves out triangles with no area, but counts should agree with other tools.
  while (triangles.length < 3 * (count - 2)) triangles.push(0, 0, 0);
  return triangles.slice(0, 3 * (count - 2));
}

/** Drops the axis that the polygon faces most, so that it winds counter-clockwise in the other two. */
function flatten(positions: Float32Array, rows: ArrayLike<number>): number[] {
  const normal = [0, 0, 0];
  for (let corner = 0; corner < rows.length; corner++) {
    const from = 3 * rows[corner];
    const to = 3 * rows[(corner + 1) % rows.length];
    for (let axis = 0; axis < 3; axis++) {
      const u = (axis + 1) % 3;
      const v = (axis + 2) % 3;
      normal[axis] += (positions[from + u] - positions[to + u]) * (positions[from + v] + positions[to + v]);
    }
  }
  let facing = 0;
  for (let axis = 1; axis < 3; axis++) if (Math.abs(normal[axis]) > Math.abs(normal[facing])) facing = axis;
  const flat: number[] = [];
  for (let corner = 0; corner < rows.length; corner++) {
    const at = 3 * rows[corner];
    flat.push(positions[at + ((facing + 1) % 3)], positions[at + ((facing + 2) % 3)] * Math.sign(normal[facing]));
  }
  return flat;
}

/** Positive for a left turn. */
function turn(flat: number[], a: number, b: number, c: number): number {
  const x = flat[2 * a];
  const y = flat[2 * a + 1];
  return (flat[2 * b] - x) * (flat[2 * c + 1] - y) - (flat[2 * c] - x) * (flat[2 * b + 1] - y);
}
