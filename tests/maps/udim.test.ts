import { expect, test } from 'vitest';
import type { MapChoice } from '../../core/maps/map-choice.ts';
import { mapsOf } from '../../core/model/material.ts';
import { openModel } from '../../pipeline/open/open-model.ts';
import { memoryFiles } from '../support/files.ts';

/** Three triangles: in tiles 1001, 1012 and 1001. */
const OBJ = `mtllib m.mtl\nusemtl skin\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1
vt 0 0\nvt 1 0\nvt 0 1\nvt 1 1\nvt 2 1\nvt 1 2\nf 1/1 2/2 3/3\nf 1/4 2/5 4/6\nf 1/1 3/2 4/3\n`;

/** Each part as its triangle count and its maps, and then the warnings. */
async function open(statement: string, images: string, choices: MapChoice[] = []) {
  const files = memoryFiles({
    '/art/hero.obj': OBJ,
    '/art/m.mtl': `newmtl skin\n${statement}\n`,
    ...Object.fromEntries(images.split(' ').map((name) => [`/art/${name}.png`, ''])),
  });
  const { model, diagnostics } = await openModel({ origin: 'disk', path: '/art/hero.obj', choices }, files);
  const parts = model.parts.map(({ triangleCount, material }) =>
    [triangleCount, ...mapsOf(model.materials[material]).map(([, { found }]) => found?.slice(5, -4))].join(' '),
  );
  return [...parts, ...diagnostics.map(({ message }) => message)];
}

test.each([
  ['a.<UDIM>', 'a.1001', 'a.1012'],
  ['a_<udim>', 'a_1001', 'a_1012'],
  ['a.%(UDIM)d', 'a.1001', 'a.1012'],
  ['a_<UVTILE>', 'a_u1_v1', 'a_u2_v2'],
  ['a_u<u>_v<v>', 'a_u0_v0', 'a_u1_v1'],
  ['a.1001', 'a.1001', 'a.1012'],
])('%s finds an image for each tile', async (named, first, second) => {
  expect(await open(`map_Kd ${named}.png`, `${first} ${second}`)).toEqual([`2 ${first}`, `1 ${second}`]);
});

test('a texture set is found for each tile, by the name of the material or beside its colour', async () => {
  const images = 'skin_BaseColor.1001 skin_BaseColor.1012 skin_Normal.1001 skin_Normal.1012';
  const parts = ['2 skin_BaseColor.1001 skin_Normal.1001', '1 skin_BaseColor.1012 skin_Normal.1012'];
  expect(await open('', images)).toEqual(parts);
  expect(await open('map_Kd skin_BaseColor.<UDIM>.png', images)).toEqual(parts);
});

test('a chosen map may have tiles', async () => {
  const choice: MapChoice = { slot: 'diffuse', file: '/art/a.<UDIM>.png' };
  expect(await open('', 'a.1001 a.1012', [choice])).toEqual(['2 a.1001', '1 a.1012']);
});

test('a missing tile is named', async () => {
  expect((await open('map_Kd a.<UDIM>.png', 'a.1001')).at(-1)).toContain('a.1012.png');
});

test('a number is no tile unless every tile has an image', async () => {
  expect(await open('map_Kd a.1001.png', 'a.1001 a.1002')).toEqual(['3 a.1001']);
});
