// Times a conversion that must unwrap before it bakes against one on given UVs, whole process, and prints a Markdown table.
//
//   npm run build && npx tsx bench/unwrap.ts [ROUNDS]

import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DRYDOCK, printRow, printTable, scratchFolder, sideBySide } from './support/measure.ts';

const folder = scratchFolder();
execFileSync(process.execPath, [
  join(import.meta.dirname, 'ao-yardstick/scenes.mjs'),
  'ship',
  '7',
  join(folder, 'ship.obj'),
]);
const ship = readFileSync(join(folder, 'ship.obj'), 'utf8')
  .split('\n')
  .map((line) => line.split(' '));

/** Ships in a square, each with its own share of the map. */
function fleet(across: number): string {
  const rowsOf = (word: string): number[][] =>
    ship.filter(([first]) => first === word).map((row) => row.slice(1).map(Number));
  const [points, uvs, normals] = ['v', 'vt', 'vn'].map(rowsOf);
  const [stepX, stepZ] = [0, 2].map(
    (axis) => 2.2 * points.reduce((most, point) => Math.max(most, Math.abs(point[axis])), 0),
  );
  const counts = [points.length, uvs.length, normals.length];
  return Array.from({ length: across ** 2 }, (_, at) => {
    const [column, row] = [at % across, Math.floor(at / across)];
    const shifted = (corner: string): string =>
      corner
        .split('/')
        .map((number, of) => Number(number) + at * counts[of])
        .join('/');
    return [
      ...points.map(([x, y, z]) => `v ${x + column * stepX} ${y} ${z + row * stepZ}`),
      ...uvs.map(([u, v]) => `vt ${(column + u) / across} ${(row + v) / across}`),
      ...normals.map((normal) => `vn ${normal.join(' ')}`),
      ...ship.filter(([first]) => first === 'f').map((face) => `f ${face.slice(1).map(shifted).join(' ')}`),
    ].join('\n');
  }).join('\n');
}

/** Boxes of many sizes, side by side. Every face is a chart. */
function boxes(across: number): string {
  const faces = [
    [0, 2, 3, 1],
    [4, 5, 7, 6],
    [0, 1, 5, 4],
    [2, 6, 7, 3],
    [0, 4, 6, 2],
    [1, 3, 7, 5],
  ];
  const cells = Math.ceil(across * Math.sqrt(faces.length));
  const lines = ['s off'];
  for (let box = 0; box < across ** 2; box++) {
    const [x, z] = [box % across, Math.floor(box / across)];
    const [width, height, depth] = [0.618, 0.755, 0.57].map((step) => 0.2 + 0.7 * ((box * step) % 1));
    for (let at = 0; at < 8; at++)
      lines.push(`v ${x + (at & 1 ? width : 0)} ${at & 2 ? height : 0} ${z + (at & 4 ? depth : 0)}`);
    for (const [side, face] of faces.entries()) {
      const cell = faces.length * box + side;
      for (const [u, v] of [
        [0, 0],
        [0.7, 0],
        [0.7, 0.7],
        [0, 0.7],
      ])
        lines.push(`vt ${((cell % cells) + u) / cells} ${(Math.floor(cell / cells) + v) / cells}`);
      lines.push(`f ${face.map((corner, at) => `${corner - 8}/${at - 4}`).join(' ')}`);
    }
  }
  return lines.join('\n');
}

const withoutUvs = (obj: string): string =>
  obj.replace(/^vt .*\n/gm, '').replace(/(\d)\/-?\d+(\/?)/g, (_, last: string, more: string) => last + more + more);

printTable(['Model', 'On given UVs', 'With unwrapping', 'Ratio'], []);
for (const [name, obj] of Object.entries({
  '`ship`': fleet(1),
  'Nine ships': fleet(3),
  '200,000 triangles in boxes': boxes(129),
})) {
  const commands = [obj, withoutUvs(obj)].map((text, at) => {
    const file = join(folder, `${at}.obj`);
    writeFileSync(file, text);
    return [...DRYDOCK, 'convert', file, '-o', join(folder, `${at}.bin`), '--ao', '--device', 'cpu', '--force'];
  });
  const [given, unwrapped] = sideBySide(commands, Number(process.argv[2] ?? 3)).map(({ seconds }) => seconds);
  printRow([name, `${given.toFixed(2)} s`, `${unwrapped.toFixed(2)} s`, `${(unwrapped / given).toFixed(1)}x`]);
}
