/** Values with an index list of their own, as modelling programs keep them. */
export interface Attribute {
  /** Floats in a row. */
  size: number;
  values: Float32Array;
  /** The row of each triangle corner. */
  rows: Int32Array | Uint32Array;
}

type Integers = Attribute['rows'];

/** V8 compiles a loop anew for each type of array that it meets, so the hot ones are shown only one. */
export function asSigned(integers: Integers): Int32Array {
  return new Int32Array(integers.buffer, integers.byteOffset, integers.length);
}

/** Seen as floats, whole numbers are as distinct as before, so they can be welded by. */
export const asFloats = (numbers: Uint32Array): Float32Array =>
  new Float32Array(numbers.buffer, numbers.byteOffset, numbers.length);

/** The attribute's values at the given corners, one row each. */
export function gather({ size, values, rows }: Attribute, corners: Uint32Array): Float32Array {
  return spread({ size, values, rows: lookUp(corners, rows, new Int32Array(corners.length)) });
}

/** The attribute's values at every corner. */
export function spread({ size, values, rows }: Attribute): Float32Array {
  const result = new Float32Array(rows.length * size);
  copyRows(values, size, asSigned(rows), result);
  return result;
}

function copyRows(values: Float32Array, size: number, rows: Int32Array, result: Float32Array): void {
  for (let corner = 0, to = 0; corner < rows.length; corner++) {
    const from = rows[corner] * size;
    // Adding zero turns -0 into 0, so that the sign of nothing never changes the bytes written.
    for (let lane = 0; lane < size; lane++) result[to++] = values[from + lane] + 0;
  }
}

/** Fills `results` with the entry of `table` at each key. */
export function lookUp<Results extends Integers>(keys: Integers, table: Integers, results: Results): Results {
  copyEntries(asSigned(keys), asSigned(table), asSigned(results));
  return results;
}

function copyEntries(keys: Int32Array, table: Int32Array, results: Int32Array): void {
  for (let at = 0; at < keys.length; at++) results[at] = table[keys[at]];
}

/** 0, 1, 2, ... */
export function countingUp(length: number): Uint32Array {
  const numbers = new Uint32Array(length);
  for (let index = 0; index < length; index++) numbers[index] = index;
  return numbers;
}

export function countsUp(numbers: Int32Array): boolean {
  for (let at = 0; at < numbers.length; at++) if (numbers[at] !== at) return false;
  return true;
}

/** The place of the first row that is negative, or `count` or more. -1 when all are in range. */
export function firstOutOfRange(rows: Int32Array, count: number): number {
  for (let at = 0; at < rows.length; at++) if (rows[at] >>> 0 >= count) return at;
  return -1;
}

/** The place of the first of these rising numbers that is `least` or more. */
export function lowerBound(rising: Uint32Array, least: number): number {
  let [low, high] = [0, rising.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (rising[middle] < least) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The places in `keys` that hold the key k are `order[starts[k]]` up to `order[starts[k + 1]]`, lowest first. */
export function sortByKey(keys: Integers, keyCount: number): { starts: Uint32Array; order: Uint32Array } {
  const starts = new Uint32Array(keyCount + 1);
  for (let at = 0; at < keys.length; at++) starts[keys[at] + 1]++;
  for (let key = 0; key < keyCount; key++) starts[key + 1] += starts[key];
  const next = starts.slice();
  const order = new Uint32Array(keys.length);
  for (let at = 0; at < keys.length; at++) order[next[keys[at]]++] = at;
  return { starts, order };
}

export const nextCorner = (corner: number): number => (corner % 3 === 2 ? corner - 2 : corner + 1);
