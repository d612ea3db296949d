import { countOf, type Rows } from './column.ts';

export function mix(hash: number, word: number): number {
  const product = Math.imul(hash ^ word, 0x85ebca6b);
  return product ^ (product >>> 15);
}

/** For each row, the first that has the same bits in every column. */
export function firstTwinsOf(columns: Rows[]): Uint32Array {
  const count = countOf(columns[0]);
  const hashes = new Int32Array(count);
  for (const column of columns) mixIn(hashes, column);

  const twins = new Uint32Array(count);
  const table = new Int32Array(2 ** Math.ceil(Math.log2(1.5 * count + 1))).fill(-1);
  const mask = table.length - 1;
  for (let row = 0; row < count; row++) {
    let slot = hashes[row] & mask;
    while (table[slot] >= 0 && !(hashes[table[slot]] === hashes[row] && areEqual(columns, table[slot], row)))
      slot = (slot + 1) & mask;
    if (table[slot] < 0) table[slot] = row;
    twins[row] = table[slot];
  }
  return twins;
}

function mixIn(hashes: Int32Array, { words, width }: Rows): void {
  for (let row = 0; row < hashes.length; row++) {
    let hash = hashes[row];
    for (let at = width * row, end = at + width; at < end; at++) hash = mix(hash, words[at]);
    hashes[row] = mix(hash, width);
  }
}

function areEqual(columns: Rows[], first: number, second: number): boolean {
  for (let at = 0; at < columns.length; at++) {
    const { words, width } = columns[at];
    for (let lane = 0; lane < width; lane++)
      if (words[width * first + lane] !== words[width * second + lane]) return false;
  }
  return true;
}
