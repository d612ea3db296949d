// From a save of the sample ship, one of its maps, a map of a PBR set or an effect's shader, until the page has handed
// it to the GPU.
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import sharp from 'sharp';
import { installedPath } from '../pipeline/files/installation.ts';
import { median, printTable, scratchFolder } from './support/measure.ts';
import { timeSave, withWindow } from './support/window.ts';

const SAVES = 11;
const LAST_FRACTION = /()\b0\.\d+(?![^]*\b0\.\d)/;

/** What has not changed is not sent again, so each save of a text changes the number that `number` finds. */
const CASES: { name: string; model?: string; effect?: string; number?: RegExp; hasShadows?: true }[] = [
  { name: 'corvette.ase', number: /(\*MESH_VERTEX\s+0\s+)\S+/ },
  { name: 'corvette.png' },
  { name: 'corvette_n.png' },
  { name: 'corvette.png', hasShadows: true },
  { name: 'set1024_BaseColor.png', model: 'set1024.obj' },
  { name: 'set1024_Roughness.png', model: 'set1024.obj' },
  { name: 'set2048_BaseColor.png', model: 'set2048.obj' },
  { name: 'shaders/toon.shader', effect: 'toon-outline.effect', number: LAST_FRACTION },
  { name: 'fog.agal', effect: 'fog.agal', number: LAST_FRACTION },
];

const folder = scratchFolder();
for (const source of ['assets/models/corvette', 'assets/effects'])
  cpSync(installedPath(source), folder, { recursive: true });

for (const side of [1024, 2048]) {
  writeFileSync(`${folder}/set${side}.obj`, 'v -1 -1 0\nv 1 -1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0.5 1\nf 1/1 2/2 3/3\n');
  const [paint, normals] = ['corvette.png', 'corvette_n.png'].map((name) =>
    sharp(`${folder}/${name}`).resize(side, side),
  );
  const grey = paint.clone().removeAlpha().toColourspace('b-w');
  for (const [kind, image] of Object.entries({ BaseColor: paint, Normal: normals, Roughness: grey, Metallic: grey }))
    await image.toFile(`${folder}/set${side}_${kind}.png`);
}

const rows = [];
for (const { name, model = 'corvette.ase', effect, number, hasShadows } of CASES) {
  const original = readFileSync(`${folder}/${name}`);
  const runs = await withWindow(
    [
      `${folder}/${model}`,
      hasShadows ? '--shadows' : '--no-shadows',
      ...(effect ? ['--effect', `${folder}/${effect}`] : []),
    ],
    async (page) => {
      const times: number[][] = [];
      for (let save = 1; save <= SAVES; save++) {
        const bytes = number ? Buffer.from(original.toString().replace(number, `$1${save / 100 + 0.001}`)) : original;
        times.push(await timeSave(page, `${folder}/${name}`, bytes));
      }
      return times;
    },
  );
  const [whole, ...others] = runs[0].map((_, column) => median(runs.map((run) => run[column])));
  rows.push([hasShadows ? `${name}, with shadows` : name, whole, runs[0][0], ...others]);
}
printTable(['Saved', 'Median ms', 'First save', 'Read', 'Send', 'GPU', 'Until drawn'], rows);
