/** Values with an index list of their own, as modelling programs keep them. */
export interface Attribute {
  /** Floats in a row. */
  size: number;
  values: Float32Array;
  /** The row of each triangle corner. */
  rows: Int32Array | Uint32Array;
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

/** The attribute's values at every corner. */
export function spread(attribute: Attribute): Float32Array {
  return gather(attribute, countingUp(attribute.rows.length));
}

/** Fills `results` with the entry of `table` at each key. */
export function lookUp<Integers extends Attribute['rows']>(
  keys: Integers,
  table: Integers,
  results: Integers,
): Integers {
  for (let at = 0; at < keys.length; at++) results[at] = table[keys[at]];
  return results;
}

/** 0, 1, 2, ... */
export function countingUp(length: number): Uint32Array {
  const numbers = new Uint32Array(length);
  for (let index = 0; index < length; index++) numbers[index] = index;
  return numbers;
}

/** The place of the first row that is negative, or `count` or more. -1 when all are in range. */
export function firstOutOfRange(rows: Int32Array, count: number): number {
  for (let at = 0; at < rows.length; at++) if (rows[at] >>> 0 >= count) return at;
  return -1;
}
