import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readBin } from '../../core/formats/bin/read-bin.ts';
import { aseMap, shadedSquareAse, sideBySide, tiled } from '../support/ase.ts';
import { writeFiles } from '../support/files.ts';
import { plateObj, smallBake } from '../support/high-to-low.ts';
import { readPicture, solidPng } from '../support/pictures.ts';
import { useWindow } from '../support/window.ts';

const openWindow = useWindow();
const LINE = 'a.ase --view ambient --camera front';

test('shows the map, answers to strength at once, and exports it', async () => {
  const { page, folder, press, shows, tab } = await openWindow(LINE, { 'a.ase': shadedSquareAse('', sideBySide) });
  await press('Bake');
  await page.getByText('Baked in').waitFor();
  await shows(0, 0, 0);
  const revision = await page.getAttribute('canvas', 'data-revision');
  await tab('Bake');
  await page.getByLabel('Strength value').fill('0.4');
  await shows(153, 153, 153);
  await press('Export');
  await page.getByText('Exported a.bin and a.ao.png').waitFor();
  expect(await page.getAttribute('canvas', 'data-revision')).toBe(revision);
  expect(readPicture(readFileSync(`${folder}/a.ao.png`)).at(0.2, 0.5)).toEqual([153]);
});

test("an export right after Bake waits for it, and Strength says that it leaves the model's own map alone", async () => {
  const { page, folder, tab } = await openWindow(`${LINE} --map ao=own.png`, {
    'a.ase': shadedSquareAse('', sideBySide),
    'own.png': solidPng(9, 9, 9),
  });
  await tab('Bake');
  const note = page.getByText('own AO map is drawn as it is. Strength');
  await note.waitFor();
  await page.keyboard.press('Control+b');
  await page.keyboard.press('Control+e');
  await page.getByText('Exported a.bin and a.ao.png').waitFor();
  expect(readPicture(readFileSync(`${folder}/a.ao.png`)).at(0.2, 0.5)).toEqual([0]);
  expect(await note.count()).toBe(0);
});

test.each([
  ['tiled UVs', tiled, 2, 'a.bin and a.ao.png'],
  ['materials that overlap', undefined, 1, 'a.bin and 2 maps'],
])('bakes and exports a model with %s', async (_, uvsOf, uvSetCount, written) => {
  const { page, folder, press, shows } = await openWindow(LINE, { 'a.ase': shadedSquareAse('', uvsOf) });
  await press('Bake');
  await shows(0, 0, 0);
  await press('Export');
  await page.getByText(`Exported ${written}`).waitFor();
  expect(readBin(readFileSync(`${folder}/a.bin`)).mesh.uvSets).toHaveLength(uvSetCount);
});

test('shows a draft and progress; cancelling takes the draft away and writes nothing', async () => {
  const { page, folder, press, shows, tab } = await openWindow(LINE, { 'a.ase': shadedSquareAse('', sideBySide) });
  await tab('Bake');
  await page.getByLabel('Size value').fill('8192');
  await page.getByLabel('Rays value').fill('4096');
  await press('Bake');
  await shows(0, 0, 0);
  await page.getByRole('progressbar').waitFor();
  await press('Cancel');
  await page.getByText('Cancelled').waitFor();
  await shows(255, 255, 255);
  expect(readdirSync(folder)).toEqual(['a.ase']);
});

test('bake on save follows the model and its holes, but not its colours', async () => {
  const ase = shadedSquareAse(aseMap('MAP_DIFFUSE', 'cover.png'), sideBySide);
  const { page, folder, press, shows, redrawn, tab } = await openWindow(LINE, {
    'a.ase': ase,
    'cover.png': solidPng(1, 2, 3),
  });
  await tab('Bake');
  await page.getByLabel('Size value').fill('64');
  await page.getByLabel('Bake on save').check();
  await page.getByText('Baked in').waitFor();
  await shows(0, 0, 0);

  await redrawn(() => writeFiles(folder, { 'cover.png': solidPng(9, 8, 7, 200) }));
  // A bake that the save had begun would be under way, or would have put its own words here.
  await page.getByText('Reloaded cover.png').waitFor();
  await press('Bake');
  await page.getByText('The bake is up to date').waitFor();

  writeFiles(folder, { 'a.ase': ase.replaceAll('-0.01', '-5') });
  await shows(255, 255, 255);
  writeFiles(folder, { 'a.ase': ase });
  await shows(0, 0, 0);
  writeFiles(folder, { 'cover.png': solidPng(9, 8, 7, 0) });
  await shows(255, 255, 255);
});

test("AO in the vertices shows in the picture, and an object's role bakes again", async () => {
  const { page, tab, picture } = await openWindow('a.obj --view colors --camera front --ao', {
    'a.obj.drydock.json': smallBake(),
    'a.obj': plateObj({ head: 'o plate\n' }) + 'o lid\nv -2 -2 0.01\nv -2 6 0.01\nv 6 -2 0.01\nf 5 6 7\n',
  });
  await tab('Bake');
  await page.getByLabel('In vertices').check();
  await expect.poll(async () => (await picture()).at(0.35, 0.65)[0]).toBeLessThan(30);
  await page.getByLabel('lid in the bake').selectOption('Leave out');
  await expect.poll(async () => (await picture()).at(0.35, 0.65)).toEqual([255, 255, 255]);
});
