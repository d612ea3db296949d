import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readBin } from '../../core/formats/bin/read-bin.ts';
import { aseMap, shadedSquareAse, sideBySide, tiled } from '../support/ase.ts';
import { drydock } from '../support/cli.ts';
import { tempFolder, type Contents } from '../support/files.ts';
import { cornerUvs } from '../support/models.ts';
import { readPicture, solidPng } from '../support/pictures.ts';

async function convert(files: Contents, ...flags: string[]) {
  const folder = tempFolder(files);
  const run = await drydock(['convert', 'a.ase', '-o', 'a.bin', '--ao', '--size', '64', ...flags], folder);
  const model = readBin(readFileSync(`${folder}/a.bin`));
  const maps = model.materials.map((material) => material.maps.ao!);
  const [[u0, v0], , [u1, v1]] = cornerUvs(model, maps[0].uv)
    .slice(0, 3)
    .sort((a, b) => a[0] + a[1] - b[0] - b[1]);
  const [shade] = readPicture(readFileSync(`${folder}/${maps[0].asked}`)).at((u0 + u1) / 2, 1 - (v0 + v1) / 2);
  return { ...run, model, shade, maps: maps.map(({ asked, uv }) => `${asked} ${uv}`) };
}

test('unique UVs get one map', async () => {
  expect(await convert({ 'a.ase': shadedSquareAse('', sideBySide) })).toMatchObject({
    shade: 0,
    maps: ['a.ao.png 0', 'a.ao.png 0'],
  });
});

test('materials that overlap only one another get a map each, and still shade one another', async () => {
  expect(await convert({ 'a.ase': shadedSquareAse('') })).toMatchObject({
    shade: 0,
    maps: ['a.ao.0.png 0', 'a.ao.1.png 0'],
  });
});

test('tiled UVs stay, and the map gets a set of its own', async () => {
  const { model, ...result } = await convert({ 'a.ase': shadedSquareAse('', tiled) });
  expect(result).toMatchObject({
    shade: 0,
    maps: ['a.ao.png 1', 'a.ao.png 1'],
    stderr: expect.stringContaining('tiled'),
  });
  expect(new Set(cornerUvs(model).flat())).toEqual(new Set([0, 4]));
});

test('a material whose UVs are all one point counts as having none', async () => {
  const ase = shadedSquareAse('', (uv, isCover) => (isCover ? uv : [0.5, 0.5]));
  expect(await convert({ 'a.ase': ase })).toMatchObject({ shade: 0, maps: ['a.ao.png 1', 'a.ao.png 1'] });
});

test.each([
  ['MAP_DIFFUSE', solidPng(255, 255, 255, 0)],
  ['MAP_OPACITY', solidPng(0, 0, 0)],
])('holes in a %s let light through, unless --raw', async (keyword, png) => {
  const files = { 'a.ase': shadedSquareAse(aseMap(keyword, 'holes.png'), sideBySide), 'holes.png': png };
  expect([(await convert(files)).shade, (await convert(files, '--raw')).shade]).toEqual([255, 0]);
});
