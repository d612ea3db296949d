import { BY_ANGLE, FLAT } from './smoothing.ts';
import type { Attribute } from './weld.ts';

/** Two faces at a vertex are smoothed together when their masks share a bit or they have the same group. */
export interface Smoothing {
  masks: Int32Array;
  /** Above zero for a numbered group, else FLAT or BY_ANGLE. */
  groups: Int32Array;
}

const CREASE_COSINE = Math.cos((50 * Math.PI) / 180);
/** Finding creases compares every pair of faces at a vertex. A pole with more than this is simply smooth. */
const MOST_FACES_FOR_CREASES = 256;

/** Scales three floats to length 1. False when they have no direction, and are left as they were. */
export function normalise(values: Float32Array | Float64Array, at: number): boolean {
  const length = Math.sqrt(values[at] ** 2 + values[at + 1] ** 2 + values[at + 2] ** 2);
  if (!(length > 0 && length < Infinity)) return false;
  for (let axis = 0; axis < 3; axis++) values[at + axis] /= length;
  return true;
}

export function dot(a: ArrayLike<number>, atA: number, b: ArrayLike<number>, atB: number): number {
  return a[atA] * b[atB] + a[atA + 1] * b[atB + 1] + a[atA + 2] * b[atB + 2];
}

/** Each triangle's unit normal by its winding; zero for a degenerate one. */
export function faceNormals({ values, rows }: Attribute): Float32Array {
  const normals = new Float32Array(rows.length);
  for (let at = 0; at < rows.length; at += 3) {
    const a = 3 * rows[at];
    const b = 3 * rows[at + 1];
    const c = 3 * rows[at + 2];
    const ux = values[b] - values[a];
    const uy = values[b + 1] - values[a + 1];
    const uz = values[b + 2] - values[a + 2];
    const vx = values[c] - values[a];
    const vy = values[c + 1] - values[a + 1];
    const vz = values[c + 2] - values[a + 2];
    const x = uy * vz - uz * vy;
    const y = uz * vx - ux * vz;
    const z = ux * vy - uy * vx;
    const length = Math.sqrt(x * x + y * y + z * z) || 1;
    normals[at] = x / length;
    normals[at + 1] = y / length;
    normals[at + 2] = z / length;
  }
  return normals;
}

/** A unit normal for each corner. Faces are weighted by their angle at the corner, which is what 3ds Max does. */
export function smoothNormals(positions: Attribute, { masks, groups }: Smoothing): Float32Array {
  const faces = faceNormals(positions);
  const angles = cornerAngles(positions);
  const { starts, corners } = cornersByRow(positions);
  const normals = new Float32Array(3 * positions.rows.length);

  for (let row = 0; row + 1 < starts.length; row++) {
    const [first, end] = [starts[row], starts[row + 1]];
    const crease = end - first > MOST_FACES_FOR_CREASES ? -Infinity : CREASE_COSINE;
    let previous = -1;
    for (let entry = first; entry < end; entry++) {
      const corner = corners[entry];
      const face = (corner / 3) | 0;
      const at = 3 * corner;
      const mask = masks[face];
      const group = groups[face];
      const keepsCreases = group === BY_ANGLE && crease > -1;
      const previousFace = (previous / 3) | 0;
      if (mask === 0 && group === FLAT) {
        for (let axis = 0; axis < 3; axis++) normals[at + axis] = faces[3 * face + axis];
      } else if (previous >= 0 && !keepsCreases && masks[previousFace] === mask && groups[previousFace] === group) {
        normals.copyWithin(at, 3 * previous, 3 * previous + 3);
      } else {
        previous = corner;
        for (let other = first; other < end; other++) {
          const neighbour = (corners[other] / 3) | 0;
          const shared = (masks[neighbour] & mask) !== 0 || (group !== FLAT && groups[neighbour] === group);
          if (!shared || (keepsCreases && dot(faces, 3 * face, faces, 3 * neighbour) < crease)) continue;
          for (let axis = 0; axis < 3; axis++)
            normals[at + axis] += angles[corners[other]] * faces[3 * neighbour + axis];
        }
      }
    }
  }

  for (let corner = 0; corner < positions.rows.length; corner++) {
    if (normalise(normals, 3 * corner)) continue;
    // Back-to-back faces cancel out, and a degenerate face has no normal at all.
    const face = corner - (corner % 3);
    normals.set(dot(faces, face, faces, face) > 0 ? faces.subarray(face, face + 3) : [0, 1, 0], 3 * corner);
  }
  return normals;
}

function cornerAngles({ values, rows }: Attribute): Float32Array {
  const angles = new Float32Array(rows.length);
  const edges = new Float64Array(9);
  for (let at = 0; at < rows.length; at += 3) {
    for (let side = 0; side < 3; side++) {
      const from = 3 * rows[at + side];
      const to = 3 * rows[at + ((side + 1) % 3)];
      for (let axis = 0; axis < 3; axis++) edges[3 * side + axis] = values[to + axis] - values[from + axis];
      normalise(edges, 3 * side);
    }
    for (let side = 0; side < 3; side++) {
      angles[at + side] = Math.acos(Math.max(-1, Math.min(1, -dot(edges, 3 * side, edges, 3 * ((side + 2) % 3)))));
    }
  }
  return angles;
}

/** The corners at row r are `corners[starts[r]]` up to `corners[starts[r + 1]]`. */
function cornersByRow({ size, values, rows }: Attribute): { starts: Uint32Array; corners: Uint32Array } {
  const starts = new Uint32Array(values.length / size + 1);
  for (let corner = 0; corner < rows.length; corner++) starts[rows[corner] + 1]++;
  for (let row = 1; row < starts.length; row++) starts[row] += starts[row - 1];
  const next = starts.slice();
  const corners = new Uint32Array(rows.length);
  for (let corner = 0; corner < rows.length; corner++) corners[next[rows[corner]]++] = corner;
  return { starts, corners };
}
