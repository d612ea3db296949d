// Times high-to-low bakes, whole process, and holds the normals against Blender Cycles'. It needs blender and GNU time.
//
//   npm run build && npx tsx bench/high-to-low.ts [normal|kinds|memory]

import sharp from 'sharp';
import { BAKE_KIND_NAMES } from '../core/recipe/bake-settings.ts';
import { installedPath } from '../pipeline/files/installation.ts';
import { DRYDOCK, printTable, scratchFolder, sideBySide } from './support/measure.ts';
import { writeHighRingPly, writeRingObj } from './support/sculpt.ts';

const folder = scratchFolder();
const [low, high] = [`${folder}/plain.obj`, `${folder}/sculpt.obj`];
const isWanted = (row: string): boolean => (process.argv[2] ?? row) === row;
const verdict = (target: string, isMet: boolean): string => `${target}: ${isMet ? 'met' : 'MISSED'}`;
const inSeconds = (...times: number[]): string[] => times.map((seconds) => `${seconds.toFixed(2)} s`);

function bakeCommand(source: string, size: number, kinds: string, output: string): string[] {
  return [...DRYDOCK, 'bake', low, '--high', source, '--size', `${size}`, '--kind', kinds, '-o', `${folder}/${output}`];
}

async function meanDegreesApart(...paths: [string, string]): Promise<number> {
  const [ours, theirs] = await Promise.all(paths.map((path) => sharp(path).removeAlpha().raw().toBuffer()));
  let sum = 0;
  for (let at = 0; at < ours.length; at += 3) {
    const [a, b] = [ours, theirs].map((bytes) => [bytes[at] - 127.5, bytes[at + 1] - 127.5, bytes[at + 2] - 127.5]);
    sum += Math.acos(Math.min(1, (a[0] * b[0] + a[1] * b[1] + a[2] * b[2]) / Math.hypot(...a) / Math.hypot(...b)));
  }
  return ((sum / (ours.length / 3)) * 180) / Math.PI;
}

writeRingObj(low, 50, 20, true);
writeRingObj(high, 1000, 500, false);
const rows: string[][] = [];

if (isWanted('normal')) {
  const blender = ['blender', '-b', '--factory-startup', '--python-exit-code', '1', '-P'];
  const script = [installedPath('bench/support/cycles_normals.py'), '--', low, high, '2048', '0.06'];
  const commands = [bakeCommand(high, 2048, 'normal', 'ours.png'), [...blender, ...script, `${folder}/cycles.png`]];
  const [ours, cycles] = sideBySide(commands, 3).map(({ seconds }) => seconds);
  const degrees = await meanDegreesApart(`${folder}/ours.png`, `${folder}/cycles.png`);
  const work = 'Normal map at 2048, 1M triangles onto 2,000';
  rows.push(
    [work, ...inSeconds(ours, cycles), `${(cycles / ours).toFixed(1)}x`, verdict('4x Cycles', cycles >= 4 * ours)],
    ["Its mean angle to Cycles' normals", '', '', `${degrees.toFixed(2)}°`, verdict('under 1°', degrees < 1)],
  );
}
if (isWanted('kinds')) {
  const commands = [bakeCommand(high, 2048, BAKE_KIND_NAMES.join(), 'all'), bakeCommand(high, 2048, 'ao', 'ao.png')];
  const [all, alone] = sideBySide(commands, 2).map(({ seconds }) => seconds);
  const result = `${(all / alone).toFixed(2)}x`;
  rows.push([
    'All ten kinds, beside AO alone',
    ...inSeconds(all, alone),
    result,
    verdict('at most 2x', all <= 2 * alone),
  ]);
}
if (isWanted('memory')) {
  writeHighRingPly(`${folder}/huge.ply`, 3200, 1563);
  const [{ seconds, megabytes }] = sideBySide([bakeCommand(`${folder}/huge.ply`, 4096, 'normal', 'huge.png')], 1);
  const result = `${Math.round(megabytes)} MB`;
  rows.push([
    'Normal map at 4096, 10M triangles',
    ...inSeconds(seconds),
    '',
    result,
    verdict('under 4 GB', megabytes < 4000),
  ]);
}
printTable(['Work', 'Drydock', 'Beside', 'Result', 'Target'], rows);
