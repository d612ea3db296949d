import { BY_ANGLE, FLAT } from './smoothing.ts';
import type { Attribute } from './attribute.ts';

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
function normalise(values: Float32Array, at: number): boolean {
  const x = values[at];
  const y = values[at + 1];
  const z = values[at + 2];
  const length = Math.sqrt(x * x + y * y + z * z);
  if (!(length > 0 && length < Infinity)) return false;
  values[at] = x / length;
  values[at + 1] = y / length;
  values[at + 2] = z / length;
  return true;
}

/** Those that have no direction become zero. */
export function normaliseAll(normals: Float32Array): void {
  for (let at = 0; at < normals.length; at += 3) if (!normalise(normals, at)) normals.fill(0, at, at + 3);
}

/** Gives the corners whose stored normal is zero the one that `build` makes. */
export function completeNormals(stored: Attribute, build: () => Attribute): Attribute {
  if (!anyIsZero(stored)) return stored;
  const built = build();
  if (allZero(stored.values)) return built;
  const values = new Float32Array(built.values.length + stored.values.length);
  values.set(built.values);
  values.set(stored.values, built.values.length);
  const { rows } = built;
  for (let corner = 0; corner < rows.length; corner++) {
    if (!isZero(stored.values, 3 * stored.rows[corner])) rows[corner] = built.values.length / 3 + stored.rows[corner];
  }
  return { size: 3, values, rows };
}

function isZero(values: Float32Array, at: number): boolean {
  return values[at] === 0 && values[at + 1] === 0 && values[at + 2] === 0;
}

function allZero(values: Float32Array): boolean {
  for (let at = 0; at < values.length; at++) if (values[at] !== 0) return false;
  return true;
}

function anyIsZero({ values, rows }: Attribute): boolean {
  for (let corner = 0; corner < rows.length; corner++) if (isZero(values, 3 * rows[corner])) return true;
  return false;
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
export function smoothNormals(positions: Attribute, { masks, groups }: Smoothing): Attribute {
  const faces = faceNormals(positions);
  let angles: Float32Array | undefined;
  const { starts, corners } = cornersByRow(positions);
  // Corners that are smoothed alike share a row, so most of this room is never touched.
  const values = new Float32Array(3 * corners.length);
  const rows = new Int32Array(corners.length);
  let count = 0;

  for (let vertex = 0; vertex + 1 < starts.length; vertex++) {
    const first = starts[vertex];
    const end = starts[vertex + 1];
    const mayCrease = end - first <= MOST_FACES_FOR_CREASES;
    let sharedFace = -1;
    let sharedRow = 0;
    for (let entry = first; entry < end; entry++) {
      const face = (corners[entry] / 3) | 0;
      const mask = masks[face];
      const group = groups[face];
      const keepsCreases = group === BY_ANGLE && mayCrease;
      if (sharedFace >= 0 && !keepsCreases && masks[sharedFace] === mask && groups[sharedFace] === group) {
        rows[corners[entry]] = sharedRow;
        continue;
      }

      const at = 3 * count;
      rows[corners[entry]] = count++;
      const isFlat = mask === 0 && group === FLAT;
      if (isFlat) addScaled(values, at, faces, 3 * face, 1);
      for (let other = first; !isFlat && other < end; other++) {
        const neighbour = (corners[other] / 3) | 0;
        const shared = (masks[neighbour] & mask) !== 0 || (group !== FLAT && groups[neighbour] === group);
        if (!shared || (keepsCreases && dot(faces, 3 * face, faces, 3 * neighbour) < CREASE_COSINE)) continue;
        angles ??= cornerAngles(positions);
        addScaled(values, at, faces, 3 * neighbour, angles[corners[other]]);
      }
      if (!normalise(values, at)) {
        // Back-to-back faces cancel out, and a degenerate face has no normal at all.
        values.set(dot(faces, 3 * face, faces, 3 * face) > 0 ? faces.subarray(3 * face, 3 * face + 3) : [0, 1, 0], at);
      } else if (!isFlat) {
        sharedFace = face;
        sharedRow = count - 1;
      }
    }
  }
  return { size: 3, values: values.subarray(0, 3 * count), rows };
}

function addScaled(sum: Float32Array, at: number, values: Float32Array, from: number, scale: number): void {
  sum[at] += scale * values[from];
  sum[at + 1] += scale * values[from + 1];
  sum[at + 2] += scale * values[from + 2];
}

function cornerAngles({ values, rows }: Attribute): Float32Array {
  const angles = new Float32Array(rows.length);
  const edges = new Float64Array(9);
  for (let at = 0; at < rows.length; at += 3) {
    for (let side = 0; side < 3; side++) {
      const from = 3 * rows[at + side];
      const to = 3 * rows[at + (side === 2 ? 0 : side + 1)];
      const x = values[to] - values[from];
      const y = values[to + 1] - values[from + 1];
      const z = values[to + 2] - values[from + 2];
      const length = Math.sqrt(x * x + y * y + z * z) || 1;
      edges[3 * side] = x / length;
      edges[3 * side + 1] = y / length;
      edges[3 * side + 2] = z / length;
    }
    for (let side = 0, before = 6; side < 9; before = side, side += 3) {
      const cosine = -(
        edges[side] * edges[before] +
        edges[side + 1] * edges[before + 1] +
        edges[side + 2] * edges[before + 2]
      );
      angles[at + side / 3] = Math.acos(Math.max(-1, Math.min(1, cosine)));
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
