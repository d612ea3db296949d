/** Values with an index list of their own, as modelling programs keep them. */
export interface Attribute {
  /** Floats in a row. */
  size: number;
  values: Float32Array;
  /** The row of each triangle corner. */
  rows: Int32Array | Uint32Array;
}

export interface Welded {
  /** The vertex of each corner. Vertices are numbered in order of first use. */
  indices: Uint32Array;
  /** For each vertex, a corner that has its values. */
  corners: Uint32Array;
}

const NEGATIVE_ZERO = 1 << 31;

/** Merges the corners that are equal in every attribute, within one owner (a number for each triangle). */
export function weld(attributes: Attribute[], owners: Int32Array): Welded {
  const leading = attributes[0];
  const cornerCount = leading.rows.length;
  const indices = new Uint32Array(cornerCount);
  const corners = new Uint32Array(cornerCount);
  const bits = attributes.map(({ values }) => new Int32Array(values.buffer, values.byteOffset, values.length));
  // Both tables hold a vertex plus one. Most corners repeat the last one at their row, and never reach the hash.
  const lastAtRow = new Uint32Array(leading.values.length / leading.size);
  const table = new Uint32Array(2 ** Math.ceil(Math.log2(1.25 * cornerCount + 1)));
  const mask = table.length - 1;
  let vertexCount = 0;

  for (let corner = 0; corner < cornerCount; corner++) {
    const row = leading.rows[corner];
    let entry = lastAtRow[row];
    if (entry === 0 || !areEqual(attributes, owners, corner, corners[entry - 1])) {
      let slot = hashCorner(attributes, bits, corner, owners[(corner / 3) | 0]) & mask;
      while ((entry = table[slot]) !== 0 && !areEqual(attributes, owners, corner, corners[entry - 1])) {
        slot = (slot + 1) & mask;
      }
      if (entry === 0) {
        corners[vertexCount] = corner;
        table[slot] = entry = ++vertexCount;
      }
      lastAtRow[row] = entry;
    }
    indices[corner] = entry - 1;
  }
  return { indices, corners: corners.slice(0, vertexCount) };
}

function areEqual(attributes: Attribute[], owners: Int32Array, first: number, second: number): boolean {
  for (let index = 0; index < attributes.length; index++) {
    const { size, values, rows } = attributes[index];
    const a = rows[first] * size;
    const b = rows[second] * size;
    if (a === b) continue;
    for (let lane = 0; lane < size; lane++) if (values[a + lane] !== values[b + lane]) return false;
  }
  return owners[(first / 3) | 0] === owners[(second / 3) | 0];
}

function hashCorner(attributes: Attribute[], bits: Int32Array[], corner: number, seed: number): number {
  let hash = Math.imul(seed, 0x9e3779b1);
  for (let index = 0; index < attributes.length; index++) {
    const { size, rows } = attributes[index];
    const words = bits[index];
    for (let at = rows[corner] * size, end = at + size; at < end; at++) {
      hash = Math.imul(hash ^ (words[at] === NEGATIVE_ZERO ? 0 : words[at]), 0x85ebca6b);
      hash ^= hash >>> 15;
    }
  }
  return hash;
}

/** The attribute's values at the given corners, one row each. */
export function gather({ size, values, rows }: Attribute, corners: Uint32Array): Float32Array {
  const result = new Float32Array(corners.length * size);
  for (let vertex = 0, to = 0; vertex < corners.length; vertex++) {
    const from = rows[corners[vertex]] * size;
    // Adding zero turns -0 into 0, so that the sign of nothing never changes the bytes written.
    for (let lane = 0; lane < size; lane++) result[to++] = values[from + lane] + 0;
  }
  return result;
}

/** 0, 1, 2, ... */
export function countingUp(length: number): Uint32Array {
  const numbers = new Uint32Array(length);
  for (let index = 0; index < length; index++) numbers[index] = index;
  return numbers;
}
