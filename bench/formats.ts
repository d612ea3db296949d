// Each format to .bin against assimp (Debian's assimp-utils) to GLB, whole process. Name formats to time only those.
import { execFileSync, spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { largeAse } from './support/large-ase.ts';
import { DRYDOCK, printTable, scratchFolder, sideBySide } from './support/measure.ts';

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

const rows = Object.entries(FORMATS)
  .filter(([format]) => wanted.length === 0 || wanted.includes(format))
  .map(([format, extension]) => {
    const input = `${folder}/input.${extension}`;
    const cells = sources.map((source) => {
      execFileSync('assimp', ['export', source, input, `-f${format}`]);
      const commands = [
        [...DRYDOCK, 'convert', input, '-o', `${folder}/out.bin`],
        ['assimp', 'export', input, `${folder}/out.glb`, '-fglb2', '-jiv'],
      ];
      // assimp 5.2 cannot read the binary FBX that it writes.
      const isReadable = spawnSync('assimp', ['info', input, '--raw', '--silent']).status === 0;
      const [ours, theirs] = sideBySide(commands.slice(0, isReadable ? 2 : 1), 3).map(
        ({ seconds }) => `${seconds.toFixed(2)} s`,
      );
      return [ours, theirs ?? 'fails'];
    });
    return [format, ...cells.flat()];
  });
const heads = SIZES.flatMap(([objects, trianglesEach]) => [`Drydock, ${objects * trianglesEach} triangles`, 'assimp']);
printTable(['Format', ...heads], rows);
