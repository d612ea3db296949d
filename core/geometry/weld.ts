import type { Model } from '../model/model.ts';
import { labelTriangles } from '../model/parts.ts';
import { asFloats, asSigned, countingUp, nextCorner, type Attribute } from './attribute.ts';

export interface Welded {
  /** The vertex of each corner. Vertices are numbered in order of first use. */
  indices: Uint32Array;
  /** For each vertex, a corner that has its values. */
  corners: Uint32Array;
}

const NEGATIVE_ZERO = 1 << 31;
const NO_TWIN = -1;

/**
 * Merges the corners that are equal in every attribute, within one owner (a number for each triangle). Most corners
 * repeat the last one at their row of the first attribute, and only the rest are hashed. Each pass takes one attribute,
 * which keeps its loop small.
 */
export function weld(
  sources: Attribute[],
  owners: Int32Array = new Int32Array(Math.ceil(sources[0].rows.length / 3)),
): Welded {
  const attributes = sources.map(({ size, values, rows }) => ({ size, values, rows: asSigned(rows) }));
  const twins = previousAtRow(attributes[0], owners);
  for (const [at, { rows }] of sources.entries()) if (rows !== sources[0].rows) partUnequal(twins, attributes[at]);
  const singles = withoutTwin(twins);
  const hashes = new Int32Array(singles.length);
  for (const attribute of attributes) mixIn(hashes, singles, attribute);
  pairByHash(twins, singles, hashes, attributes, owners);
  return numberVertices(twins, singles.length);
}

/** Merges the corners of each node that are in one place and, if those are given, have the same `normals`. */
export function weldWithinNodes({ mesh: { positions, indices }, parts }: Model, normals?: Float32Array): Welded {
  const nodes = labelTriangles(new Int32Array(indices.length / 3).fill(-1), parts, ({ node }) => node);
  const arrays = normals ? [positions, normals] : [positions];
  return weld(
    arrays.map((values) => ({ size: 3, values, rows: indices })),
    nodes,
  );
}

/** Merges the vertices that are in one place. Each stands for a corner in the result. */
export const weldPlaces = (positions: Float32Array): Welded =>
  weld([{ size: 3, values: positions, rows: countingUp(positions.length / 3) }]);

/** Merges the corners at which one edge starts, whichever way it runs. `points` has a number for each corner. */
export function weldEdges(points: Uint32Array, owners?: Int32Array): Welded {
  const ends = new Uint32Array(2 * points.length);
  for (let corner = 0; corner < points.length; corner++) {
    const next = points[nextCorner(corner)];
    ends[2 * corner] = Math.min(points[corner], next);
    ends[2 * corner + 1] = Math.max(points[corner], next);
  }
  return weld([{ size: 2, values: asFloats(ends), rows: countingUp(points.length) }], owners);
}

/** Each corner's likely twin: an earlier corner with the same values, or NO_TWIN. */
function previousAtRow({ size, values, rows }: Attribute, owners: Int32Array): Int32Array {
  const twins = new Int32Array(rows.length);
  const lastAtRow = new Int32Array(values.length / size).fill(NO_TWIN);
  for (let corner = 0; corner < rows.length; corner++) {
    const last = lastAtRow[rows[corner]];
    twins[corner] = last !== NO_TWIN && haveSameOwner(owners, last, corner) ? last : NO_TWIN;
    lastAtRow[rows[corner]] = corner;
  }
  return twins;
}

function partUnequal(twins: Int32Array, { size, values, rows }: Attribute): void {
  for (let corner = 0; corner < twins.length; corner++) {
    const twin = twins[corner];
    if (twin !== NO_TWIN && !areEqual(values, size, rows[corner], rows[twin])) twins[corner] = NO_TWIN;
  }
}

function withoutTwin(twins: Int32Array): Int32Array {
  const singles = new Int32Array(twins.length);
  let count = 0;
  for (let corner = 0; corner < twins.length; corner++) if (twins[corner] === NO_TWIN) singles[count++] = corner;
  return singles.subarray(0, count);
}

function mixIn(hashes: Int32Array, corners: Int32Array, { size, values, rows }: Attribute): void {
  const words = new Int32Array(values.buffer, values.byteOffset, values.length);
  for (let index = 0; index < corners.length; index++) {
    let hash = hashes[index];
    for (let at = rows[corners[index]] * size, end = at + size; at < end; at++) {
      hash = Math.imul(hash ^ (words[at] === NEGATIVE_ZERO ? 0 : words[at]), 0x85ebca6b);
      hash ^= hash >>> 15;
    }
    hashes[index] = hash;
  }
}

function pairByHash(
  twins: Int32Array,
  singles: Int32Array,
  hashes: Int32Array,
  attributes: Attribute[],
  owners: Int32Array,
): void {
  // The low bits of an entry count from 1 in `singles`. The rest are the hash's, which saves a trip to memory.
  const table = new Int32Array(2 ** Math.ceil(Math.log2(1.5 * singles.length + 1)));
  const mask = table.length - 1;
  for (let index = 0; index < singles.length; index++) {
    const corner = singles[index];
    const hash = (hashes[index] + Math.imul(owners[(corner / 3) | 0], 0x9e3779b1)) | 0;
    let slot = hash & mask;
    for (; table[slot] !== 0; slot = (slot + 1) & mask) {
      if (((table[slot] ^ hash) & ~mask) !== 0) continue;
      if (areTwins(attributes, owners, singles[(table[slot] & mask) - 1], corner)) break;
    }
    if (table[slot] === 0) table[slot] = (hash & ~mask) | (index + 1);
    else twins[corner] = singles[(table[slot] & mask) - 1];
  }
}

/** The indices take the place of `twins`. */
function numberVertices(twins: Int32Array, mostVertices: number): Welded {
  const indices = new Uint32Array(twins.buffer);
  const corners = new Uint32Array(mostVertices);
  let count = 0;
  for (let corner = 0; corner < twins.length; corner++) {
    const twin = twins[corner];
    if (twin === NO_TWIN) corners[count] = corner;
    indices[corner] = twin === NO_TWIN ? count++ : indices[twin];
  }
  return { indices, corners: corners.subarray(0, count) };
}

function areTwins(attributes: Attribute[], owners: Int32Array, first: number, second: number): boolean {
  for (let index = 0; index < attributes.length; index++) {
    const { size, values, rows } = attributes[index];
    if (!areEqual(values, size, rows[first], rows[second])) return false;
  }
  return haveSameOwner(owners, first, second);
}

function haveSameOwner(owners: Int32Array, first: number, second: number): boolean {
  return owners[(first / 3) | 0] === owners[(second / 3) | 0];
}

function areEqual(values: Float32Array, size: number, firstRow: number, secondRow: number): boolean {
  if (firstRow === secondRow) return true;
  for (let lane = 0; lane < size; lane++) {
    if (values[size * firstRow + lane] !== values[size * secondRow + lane]) return false;
  }
  return true;
}
