import { doubleAreaOf } from './measure.ts';
import { BY_ANGLE, FLAT } from './smoothing.ts';
import { sortByKey, type Attribute } from './attribute.ts';

/** Two faces at a vertex are smoothed together when their masks share a bit or they have the same group. */
export interface Smoothing {
  masks: Int32Array;
  /** Above zero for a numbered group, else FLAT or BY_ANGLE. */
  groups: Int32Array;
}

const NO_ROW = -1;
const CREASE_COSINE = Math.cos((50 * Math.PI) / 180);
/** Finding creases compares every pair of faces at a vertex. A pole with more than this is simply smooth. */
const MOST_FACES_FOR_CREASES = 256;

/** Scales three floats to length 1. False when they have no direction, and are left as they were. */
export function normalise(values: Float32Array, at: number): boolean {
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

export function dot(a: Float32Array, atA: number, b: Float32Array, atB: number): number {
  return a[atA] * b[atB] + a[atA + 1] * b[atB + 1] + a[atA + 2] * b[atB + 2];
}

/** Each triangle's unit normal by its winding; zero for a degenerate one. */
export function faceNormals({ values, rows }: Attribute): Float32Array {
  const normals = new Float32Array(rows.length);
  const cross = new Float64Array(3);
  for (let at = 0; at < rows.length; at += 3) {
    const length = doubleAreaOf(values, rows[at], rows[at + 1], rows[at + 2], cross) || 1;
    normals[at] = cross[0] / length;
    normals[at + 1] = cross[1] / length;
    normals[at + 2] = cross[2] / length;
  }
  return normals;
}

/** A unit normal for each corner. Faces are weighted by their angle at the corner, which is what 3ds Max does. */
export function smoothNormals(positions: Attribute, smoothing: Smoothing): Attribute {
  const { starts, order: corners } = sortByKey(positions.rows, positions.values.length / 3);
  const smoother = new Smoother(positions, smoothing, corners);
  for (let vertex = 0; vertex + 1 < starts.length; vertex++) smoother.smooth(starts[vertex], starts[vertex + 1]);
  return { size: 3, values: smoother.values.subarray(0, 3 * smoother.count), rows: smoother.rows };
}

class Smoother {
  /** Corners that are smoothed alike share a row, so most of this room is never touched. */
  readonly values: Float32Array;
  readonly rows: Int32Array;
  count = 0;
  private readonly faces: Float32Array;
  private angles?: Float32Array;

  constructor(
    private readonly positions: Attribute,
    private readonly smoothing: Smoothing,
    private readonly corners: Uint32Array,
  ) {
    this.faces = faceNormals(positions);
    this.values = new Float32Array(3 * corners.length);
    this.rows = new Int32Array(corners.length);
  }

  /** For the run of `corners` that meet at one vertex. */
  smooth(first: number, end: number): void {
    const { corners, rows } = this;
    const { masks, groups } = this.smoothing;
    const isPole = end - first > MOST_FACES_FOR_CREASES;
    if (isPole) this.sortByGroup(first, end);
    let lastFace = -1;
    let row = NO_ROW;
    for (let entry = first; entry < end; entry++) {
      const face = (corners[entry] / 3) | 0;
      const keepsCreases = groups[face] === BY_ANGLE && !isPole;
      if (masks[face] === 0 && groups[face] === FLAT) {
        rows[corners[entry]] = this.addFlat(face);
        continue;
      }
      if (lastFace < 0 || keepsCreases || masks[lastFace] !== masks[face] || groups[lastFace] !== groups[face]) {
        const isAmongItsGroup = isPole && masks[face] === 0;
        row = isAmongItsGroup
          ? this.addSmooth(face, entry, this.endOfGroup(entry, end), false)
          : this.addSmooth(face, first, end, keepsCreases);
        lastFace = face;
      }
      rows[corners[entry]] = row === NO_ROW ? this.addFlat(face) : row;
    }
  }

  /** Then each group is summed once and alone, or the work at a pole would grow with the square of its faces. */
  private sortByGroup(first: number, end: number): void {
    const { masks, groups } = this.smoothing;
    this.corners.subarray(first, end).sort((a, b) => {
      const [one, other] = [(a / 3) | 0, (b / 3) | 0];
      return groups[one] - groups[other] || (masks[one] >>> 0) - (masks[other] >>> 0);
    });
  }

  private endOfGroup(entry: number, end: number): number {
    const groupAt = (at: number): number => this.smoothing.groups[(this.corners[at] / 3) | 0];
    let after = entry;
    while (after < end && groupAt(after) === groupAt(entry)) after++;
    return after;
  }

  /** NO_ROW where the faces cancel out, as they do back to back. */
  private addSmooth(face: number, first: number, end: number, keepsCreases: boolean): number {
    const { corners, faces, values } = this;
    const { masks, groups } = this.smoothing;
    const angles = (this.angles ??= cornerAngles(this.positions));
    const at = 3 * this.count;
    for (let entry = first; entry < end; entry++) {
      const other = (corners[entry] / 3) | 0;
      const isShared = (masks[other] & masks[face]) !== 0 || (groups[face] !== FLAT && groups[other] === groups[face]);
      if (!isShared || (keepsCreases && dot(faces, 3 * face, faces, 3 * other) < CREASE_COSINE)) continue;
      addScaled(values, at, faces, 3 * other, angles[corners[entry]]);
    }
    if (normalise(values, at)) return this.count++;
    values.fill(0, at, at + 3);
    return NO_ROW;
  }

  /** A degenerate face has no normal at all, and points up. */
  private addFlat(face: number): number {
    const at = 3 * this.count;
    addScaled(this.values, at, this.faces, 3 * face, 1);
    if (!normalise(this.values, at)) this.values.set([0, 1, 0], at);
    return this.count++;
  }
}

export function addScaled(sum: Float32Array, at: number, values: Float32Array, from: number, scale: number): void {
  sum[at] += scale * values[from];
  sum[at + 1] += scale * values[from + 1];
  sum[at + 2] += scale * values[from + 2];
}

export function cornerAngles({ values, rows }: Attribute): Float32Array {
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
