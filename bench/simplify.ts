// Times --triangles, whole process, beside a Blender script that decimates, unwraps and bakes the same three maps. It needs
// blender and GNU time.
//
//   npm run build && npx tsx bench/simplify.ts [blender|huge]

import { installedPath } from '../pipeline/files/installation.ts';
import { DRYDOCK, printTable, scratchFolder, sideBySide, type Cost } from './support/measure.ts';
import { writeHighRingPly } from './support/sculpt.ts';

const [TRIANGLES, SIZE] = ['5000', '2048'];
/** Far fewer than Drydock's 512, and a noisier map. */
const BLENDER_AO_SAMPLES = '16';

const folder = scratchFolder();
const sculpt = `${folder}/sculpt.ply`;
const isWanted = (row: string): boolean => (process.argv[2] ?? row) === row;
const describe = ({ seconds, megabytes }: Cost): string => `${seconds.toFixed(1)} s, ${Math.round(megabytes)} MB`;
const ours = [...DRYDOCK, 'convert', sculpt, '-o', `${folder}/ours.glb`, '--triangles', TRIANGLES, '--size', SIZE];
const rows: string[][] = [];

if (isWanted('blender')) {
  writeHighRingPly(sculpt, 1000, 500, true);
  const blender = ['blender', '-b', '--factory-startup', '--python-exit-code', '1', '-P'];
  const script = [
    installedPath('bench/support/blender_simplify.py'),
    '--',
    sculpt,
    TRIANGLES,
    SIZE,
    BLENDER_AO_SAMPLES,
  ];
  const costs = sideBySide([ours, [...blender, ...script, `${folder}/blender.glb`]], 1);
  const lead = costs[1].seconds / costs[0].seconds;
  const verdict = `3x Blender: ${lead >= 3 ? 'met' : 'MISSED'}`;
  rows.push(['1M triangles to 5,000, with maps at 2048', ...costs.map(describe), `${lead.toFixed(1)}x`, verdict]);
}
if (isWanted('huge')) {
  writeHighRingPly(sculpt, 3200, 1563, true);
  rows.push(['10M triangles to 5,000, with maps at 2048', describe(sideBySide([ours], 1)[0]), '', '', '']);
}
printTable(['Work', 'Drydock', 'Blender', 'Result', 'Target'], rows);
