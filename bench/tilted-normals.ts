// Bakes a ring whose normals lean off its faces, and says how striped its AO is, beside Blender Cycles'. It needs blender.
//
//   npm run build && npx tsx bench/tilted-normals.ts [FOLDER_FOR_THE_MAPS]

import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { vec3 } from 'gl-matrix';
import sharp from 'sharp';
import { installedPath } from '../pipeline/files/installation.ts';
import { DRYDOCK, printTable, scratchFolder } from './support/measure.ts';
import { writeRingObj } from './support/sculpt.ts';

const SIZE = 256;
const REACH = '1';
const turnedBy = (degrees: number) => (normal: vec3) => vec3.rotateX([], normal, [0, 0, 0], (degrees * Math.PI) / 180);
const FAULTS: Record<string, (normal: vec3) => vec3> = {
  true: (normal) => normal,
  'turned-45': turnedBy(45),
  'turned-70': turnedBy(70),
  'turned-90': turnedBy(90),
  'all-up': () => [0, 1, 0],
};

/** Of 255. The lesser blur takes out the rays' noise, and the greater leaves only the shading of the whole ring. */
async function stripesOf(path: string): Promise<string> {
  const inner = sharp(path).extract({ left: 8, top: 8, width: SIZE - 16, height: SIZE - 16 });
  const [fine, broad] = await Promise.all(
    [1, 4].map((sigma) => inner.clone().greyscale().blur(sigma).raw().toBuffer()),
  );
  return Math.sqrt(fine.reduce((sum, level, at) => sum + (level - broad[at]) ** 2, 0) / fine.length).toFixed(2);
}

const folder = process.argv[2] ?? scratchFolder();
writeRingObj(`${folder}/ring.obj`, 50, 20, true);
const ring = readFileSync(`${folder}/ring.obj`, 'utf8').replace(/(\d+)\/\d+/g, '$&/$1');
const normals = [...ring.matchAll(/^v (.*)/gm)].map(([, numbers]) => {
  const point = numbers.split(' ').map(Number);
  return vec3.normalize([], vec3.subtract([], point, vec3.normalize([], [point[0], 0, point[2]])));
});
const rows: string[][] = [];
for (const [name, spoil] of Object.entries(FAULTS)) {
  const [model, ours, cycles] = ['obj', 'png', 'cycles.png'].map((suffix) => `${folder}/${name}.${suffix}`);
  writeFileSync(model, normals.map((normal) => `vn ${[...spoil(normal)].join(' ')}\n`).join('') + ring);
  execFileSync(DRYDOCK[0], [DRYDOCK[1], 'bake', model, '-o', ours, '--size', `${SIZE}`, '--max-distance', REACH]);
  const script = installedPath('bench/ao-yardstick/blender_bake.py');
  execFileSync('python3', [script, model, cycles, '--size', `${SIZE}`, '--rays', '256', '--maxdist', REACH]);
  rows.push([name, await stripesOf(ours), await stripesOf(cycles)]);
}
printTable(['Normals', 'Stripes in Drydock', 'In Cycles'], rows);
