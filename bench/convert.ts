// ASE to .bin against assimp (Debian's assimp-utils), whole process.
import { statSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { largeAse } from './support/large-ase.ts';
import { DRYDOCK, printTable, scratchFolder, sideBySide, type Cost } from './support/measure.ts';
import { copyRealModels } from './support/model-folder.ts';

const folder = scratchFolder();
const input = `${folder}/large.ase`;

function rowOf(name: string, [ours, theirs]: Cost[]): string[] {
  const costs = [ours, theirs].map(({ seconds, megabytes }) => `${seconds.toFixed(2)} s, ${Math.round(megabytes)} MB`);
  return [name, ...costs, `${(theirs.seconds / ours.seconds).toFixed(1)}x`];
}

const rows = [
  [1, 200_000],
  [40, 5000],
].map(([objects, trianglesEach]) => {
  writeFileSync(input, largeAse(objects, trianglesEach));
  const costs = sideBySide([
    [...DRYDOCK, 'convert', input, '-o', `${folder}/out.bin`],
    ['assimp', 'export', input, `${folder}/out.glb`, '-fglb2', '-jiv'],
  ]);
  return rowOf(`${Math.round(statSync(input).size / 1e6)} MB, ${objects} x ${trianglesEach} triangles`, costs);
});

const models = copyRealModels(`${folder}/art`, 200);
if (models.length > 0) {
  writeFileSync(`${folder}/list`, models.join('\0'));
  // assimp takes one file, so it gets a process for each, on every core. It crashes on a few.
  const assimpOnEach = `xargs -0 -P ${availableParallelism()} -n 1 sh -c 'assimp export "$0" "$0.out" -fglb2 -jiv || true' < "$0/list"`;
  for (const format of ['bin', 'glb']) {
    const convert = `rm -rf "$0/out"; XDG_CACHE_HOME="$0" "$1" "$2" convert "$0/art" -o "$0/out" --to ${format}`;
    const commands = [convert, assimpOnEach].map((script) => ['sh', '-c', script, folder, ...DRYDOCK]);
    rows.push(rowOf(`A folder of ${models.length} real models, to .${format}`, sideBySide(commands, 3)));
  }
}
printTable(['ASE', 'Drydock', 'assimp', 'Ratio'], rows);
