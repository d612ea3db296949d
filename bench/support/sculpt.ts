// A ring with ridges and pores, and the plain ring that it is baked onto.

import { writeFileSync } from 'node:fs';

const TURN = 2 * Math.PI;

function pointAt(s: number, t: number, relief: number): number[] {
  const [around, through] = [TURN * s, TURN * t];
  const ridges = 0.02 * Math.sin(14 * around + 3 * Math.sin(2 * through)) * Math.sin(7 * through);
  const pores = 0.004 * Math.sin(70 * around) * Math.sin(31 * through + 2 * Math.sin(9 * around));
  const tube = 0.4 + relief * (ridges + pores);
  const radius = 1 + tube * Math.cos(through);
  return [radius * Math.cos(around), tube * Math.sin(through), -radius * Math.sin(around)];
}

function* gridOf(columns: number, rows: number): Generator<[column: number, row: number]> {
  for (let row = 0; row < rows; row++) for (let column = 0; column < columns; column++) yield [column, row];
}

const TRIANGLES_OF_QUAD = [
  [0, 0, 1, 0, 1, 1],
  [0, 0, 1, 1, 0, 1],
];

function* trianglesOf(columns: number, rows: number): Generator<number[][]> {
  for (const [column, row] of gridOf(columns, rows)) {
    for (const steps of TRIANGLES_OF_QUAD) yield [0, 2, 4].map((at) => [column + steps[at], row + steps[at + 1]]);
  }
}

/** Of `2 * columns * rows` triangles. The low ring has UVs, and the high one has relief. */
export function writeRingObj(path: string, columns: number, rows: number, isLow: boolean): void {
  const lines = ['o ring', 's 1'];
  for (const [column, row] of gridOf(columns, rows)) {
    lines.push(
      `v ${pointAt(column / columns, row / rows, Number(!isLow))
        .map((value) => value.toFixed(6))
        .join(' ')}`,
    );
  }
  for (const [column, row] of isLow ? gridOf(columns + 1, rows + 1) : []) {
    lines.push(`vt ${0.02 + (0.96 * column) / columns} ${0.02 + (0.96 * row) / rows}`);
  }
  const cornerOf = ([column, row]: number[]): string =>
    `${(row % rows) * columns + (column % columns) + 1}${isLow ? `/${row * (columns + 1) + column + 1}` : ''}`;
  for (const corners of trianglesOf(columns, rows)) lines.push(`f ${corners.map(cornerOf).join(' ')}`);
  writeFileSync(path, `${lines.join('\n')}\n`);
}

export function writeHighRingPly(path: string, columns: number, rows: number, isPainted = false): void {
  const count = columns * rows;
  const head = [
    'ply\nformat binary_little_endian 1.0',
    `element vertex ${count}\nproperty float x\nproperty float y\nproperty float z`,
    ...(isPainted ? ['red', 'green', 'blue'] : []).map((name) => `property uchar ${name}`),
    `element face ${2 * count}\nproperty list uchar int vertex_indices\nend_header\n`,
  ].join('\n');
  const bytes = Buffer.alloc(head.length + (isPainted ? 15 : 12) * count + 26 * count);
  let at = bytes.write(head);
  for (const [column, row] of gridOf(columns, rows)) {
    const point = pointAt(column / columns, row / rows, 1);
    for (const value of point) at = bytes.writeFloatLE(value, at);
    for (const value of isPainted ? point : []) bytes[at++] = 128 + 100 * Math.sin(9 * value);
  }
  for (const corners of trianglesOf(columns, rows)) {
    bytes[at++] = 3;
    for (const [column, row] of corners) at = bytes.writeInt32LE((row % rows) * columns + (column % columns), at);
  }
  writeFileSync(path, bytes);
}
