// ASE to .bin against assimp (Debian's assimp-utils), whole process.
import { statSync, writeFileSync } from 'node:fs';
import { largeAse } from './support/large-ase.ts';
import { DRYDOCK, printTable, scratchFolder, sideBySide } from './support/measure.ts';

const folder = scratchFolder();
const input = `${folder}/large.ase`;

const rows = [
  [1, 200_000],
  [40, 5000],
].map(([objects, trianglesEach]) => {
  writeFileSync(input, largeAse(objects, trianglesEach));
  const [ours, theirs] = sideBySide([
    [...DRYDOCK, 'convert', input, '-o', `${folder}/out.bin`],
    ['assimp', 'export', input, `${folder}/out.glb`, '-fglb2', '-jiv'],
  ]);
  return [
    `${Math.round(statSync(input).size / 1e6)} MB, ${objects} x ${trianglesEach} triangles`,
    ...[ours, theirs].map(({ seconds, megabytes }) => `${seconds.toFixed(2)} s, ${Math.round(megabytes)} MB`),
    `${(theirs.seconds / ours.seconds).toFixed(1)}x`,
  ];
});
printTable(['ASE', 'Drydock', 'assimp', 'Ratio'], rows);
