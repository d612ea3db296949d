// Each format to .bin against assimp (Debian's assimp-utils) to GLB, whole process, and from a save in that format until
// the window has handed it to the GPU. Name formats to time only those.
import { execFileSync, spawnSync } from 'node:child_process';
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { largeAse } from './support/large-ase.ts';
import { DRYDOCK, printTable, scratchFolder, sideBySide } from './support/measure.ts';
import { timeSave, withWindow } from './support/window.ts';

/** assimp's name for each format, and its extension. assimp writes the inputs too. */
const FORMATS = {
  glb2: 'glb',
  gltf2: 'gltf',
  fbx: 'fbx',
  fbxa: 'fbx',
  collada: 'dae',
  '3ds': '3ds',
  stlb: 'stl',
  stl: 'stl',
  plyb: 'ply',
  ply: 'ply',
  obj: 'obj',
};
const SIZES = [
  [1, 1000],
  [40, 5000],
];

const folder = scratchFolder();
const wanted = process.argv.slice(2);
const sources = SIZES.map(([objects, trianglesEach], index) => {
  writeFileSync(`${folder}/${index}.ase`, largeAse(objects, trianglesEach));
  execFileSync('assimp', ['export', `${folder}/${index}.ase`, `${folder}/${index}.glb`, '-fglb2', '-jiv']);
  return `${folder}/${index}.glb`;
});

function timeCommands(input: string): string[] {
  const commands = [
    [...DRYDOCK, 'convert', input, '-o', `${folder}/out.bin`],
    ['assimp', 'export', input, `${folder}/out.glb`, '-fglb2', '-jiv'],
  ];
  // assimp 5.2 cannot read the binary FBX that it writes.
  const isReadable = spawnSync('assimp', ['info', input, '--raw', '--silent']).status === 0;
  const [ours, theirs] = sideBySide(commands.slice(0, isReadable ? 2 : 1), 3).map(({ seconds }) => seconds.toFixed(2));
  return [ours, theirs ?? 'fails'];
}

/** Saves each input in turn over the open model, which starts as the last of them. */
function timeSaves(inputs: string[], shown: string): Promise<string[]> {
  copyFileSync(inputs[inputs.length - 1], shown);
  return withWindow([shown], async (page) => {
    const seconds: string[] = [];
    for (const input of inputs) {
      const [milliseconds] = await timeSave(page, shown, readFileSync(input));
      seconds.push((milliseconds / 1000).toFixed(2));
    }
    return seconds;
  });
}

const rows: string[][] = [];
for (const [format, extension] of Object.entries(FORMATS)) {
  if (wanted.length > 0 && !wanted.includes(format)) continue;
  const inputs = sources.map((source, index) => {
    const input = `${folder}/input${index}.${extension}`;
    execFileSync('assimp', ['export', source, input, `-f${format}`]);
    return input;
  });
  const saves = await timeSaves(inputs, `${folder}/shown.${extension}`);
  rows.push([format, ...inputs.flatMap((input, index) => [...timeCommands(input), saves[index]])]);
}
const heads = SIZES.flatMap(([objects, each]) => [`${objects * each} triangles: convert`, 'assimp', 'Window']);
printTable(['Format, in seconds', ...heads], rows);
