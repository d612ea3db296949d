import earcut from 'earcut';
import { enforceLimit, LIMITS } from '../limits.ts';
import { asSigned, countingUp } from './attribute.ts';
import { joinHoles, MOST_CORNERS_IN_A_PIECE, splitPolygon, turn } from './split-polygon.ts';

/** Joining a hole looks at every corner. earcut has an index for that, which pays when there are more. */
const MOST_HOLES_TO_JOIN = 1000;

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
    const cut = end - first > 3 && cutUnlessFan(positions, rows, first, end);
    for (let triangle = 0; triangle < end - first - 2; triangle++) {
      polygons[at / 3] = polygon;
      for (let corner = 0; corner < 3; corner++) {
        corners[at++] = first + (cut ? cut[3 * triangle + corner] : corner && triangle + corner);
      }
    }
    first = end;
  }
  return { corners, polygons };
}

/** Cuts one polygon. `ends` holds where its outline stops among `rows`, and then each hole. Gives places in `rows`. */
export function cutWithHoles(positions: Float32Array, rows: Int32Array, ends: Int32Array): Int32Array {
  const flat = new Float64Array(2 * rows.length);
  flatten(positions, rows, 0, ends[0], flat, rows.length);
  const holes = [...ends].filter((end, ring) => ends[ring + 1] > end);
  if (rows.length <= MOST_CORNERS_IN_A_PIECE || holes.length > MOST_HOLES_TO_JOIN)
    return Int32Array.from(cutByEars(flat, holes));
  const corners = asSigned(countingUp(rows.length));
  const rings = holes.map((start, hole) => clockwise(flat, corners.subarray(start, holes[hole + 1])));
  return Int32Array.from(cutInPieces(flat, joinHoles(flat, corners.subarray(0, ends[0]), rings)));
}

function clockwise(flat: Float64Array, ring: Int32Array): Int32Array {
  const area = ring.reduce((sum, corner, at) => sum + turn(flat, ring[0], corner, ring[(at + 1) % ring.length]), 0);
  return area > 0 ? ring.reverse() : ring;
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

/** Room for the flattened corners of a small polygon, which nearly all are. */
const SCRATCH = new Float64Array(64);

/**
 * Cuts a polygon into triangles with its winding, as places among its corners. Returns undefined for a small convex
 * polygon, where a fan from the first corner is right. A large fan's long edges would slow every search along them.
 */
function cutUnlessFan(positions: Float32Array, rows: Int32Array, first: number, end: number): number[] | undefined {
  const count = end - first;
  const flat = 2 * count <= SCRATCH.length ? SCRATCH : new Float64Array(2 * count);
  flatten(positions, rows, first, end, flat);
  const isLarge = count > MOST_CORNERS_IN_A_PIECE;
  if (!isLarge && isConvex(flat, count)) return undefined;
  const triangles = isLarge ? cutInPieces(flat, asSigned(countingUp(count))) : cutByEars(flat.subarray(0, 2 * count));
  // A twisted quad crosses itself when it is flattened, and would lose a triangle. That leaves a hole in a sculpt.
  if (count === 4 && triangles.length < 6) return undefined;
  // earcut leaves out triangles with no area, but counts should agree with other tools.
  while (triangles.length < 3 * (count - 2)) triangles.push(0, 0, 0);
  return triangles;
}

function isConvex(flat: Float64Array, count: number): boolean {
  for (let corner = 0; corner < count; corner++)
    if (turn(flat, corner, (corner + 1) % count, (corner + 2) % count) < 0) return false;
  return true;
}

function cutInPieces(flat: Float64Array, ring: Int32Array): number[] {
  const triangles: number[] = [];
  for (const piece of splitPolygon(flat, ring)) {
    const own = new Float64Array(2 * piece.length).map((_, at) => flat[2 * piece[at >> 1] + (at & 1)]);
    for (const corner of cutByEars(own)) triangles.push(piece[corner]);
  }
  return triangles;
}

function cutByEars(flat: Float64Array, holes?: number[]): number[] {
  const triangles = earcut(flat, holes);
  for (let at = 0; at < triangles.length; at += 3) {
    const [b, c] = [triangles[at + 1], triangles[at + 2]];
    if (turn(flat, triangles[at], b, c) < 0) [triangles[at + 1], triangles[at + 2]] = [c, b];
  }
  return triangles;
}

/** Drops the axis that the polygon faces most, so that it winds counter-clockwise in the other two. */
function flatten(
  positions: Float32Array,
  rows: Int32Array,
  first: number,
  end: number,
  flat: Float64Array,
  holesEnd = end,
): void {
  let facing = 0;
  let largest = 0;
  for (let axis = 0; axis < 3; axis++) {
    const u = (axis + 1) % 3;
    const v = (axis + 2) % 3;
    let area = 0;
    for (let corner = first; corner < end; corner++) {
      const from = 3 * rows[corner];
      const to = 3 * rows[corner + 1 < end ? corner + 1 : first];
      area += (positions[from + u] - positions[to + u]) * (positions[from + v] + positions[to + v]);
    }
    if (Math.abs(area) <= Math.abs(largest)) continue;
    facing = axis;
    largest = area;
  }
  for (let corner = first, at = 0; corner < holesEnd; corner++) {
    flat[at++] = positions[3 * rows[corner] + ((facing + 1) % 3)];
    flat[at++] = positions[3 * rows[corner] + ((facing + 2) % 3)] * Math.sign(largest);
  }
}
