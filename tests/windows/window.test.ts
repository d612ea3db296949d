import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readBin } from '../../core/formats/bin/read-bin.ts';
import { aseMap, shadedSquareAse, sideBySide } from '../support/ase.ts';
import { writeFiles } from '../support/files.ts';
import { readPicture, solidPng } from '../support/pictures.ts';
import { useWindow } from '../support/window.ts';
import { VOLUMES } from './volumes.ts';

const openWindow = useWindow();

const ship = (map: string) =>
  shadedSquareAse('', sideBySide).replace('"hull"', `"hull"\n${aseMap('MAP_DIFFUSE', `D:\\max\\${map}`)}`);

test.each(VOLUMES)('an artist opens, repaints, bakes, saves and exports on %s', async (_, newVolume) => {
  const { typed, folder } = newVolume({
    'Корабль 1.ase': ship('HULL.PNG'),
    'Корабль 1.ase.drydock.json': '{"version": 1, "settings": {"size": 32}}',
    'hull.png': solidPng(10, 0, 0),
    'deck.png': solidPng(0, 30, 0),
  });
  const { page, press, tab, pick, shows, problems } = await openWindow('shape:cube --view diffuse --camera front');
  await page.keyboard.press('Control+o');
  await pick(`${typed}Корабль 1.ase`);
  await shows(10, 0, 0);
  writeFiles(folder, { 'hull.png': solidPng(20, 0, 0) });
  await shows(20, 0, 0);
  writeFiles(folder, { 'Корабль 1.ase': ship('deck.png') });
  await shows(0, 30, 0);

  await press('Bake');
  await page.getByText('Baked in').waitFor();
  await tab('Bake');
  await page.getByLabel('Strength value').fill('0.4');
  await press('Save');
  await expect
    .poll(() => JSON.parse(readFileSync(`${folder}/Корабль 1.ase.drydock.json`, 'utf8')).settings)
    .toMatchObject({ ao: true, strength: 0.4 });
  await press('Export');
  await tab('Export');
  await page.getByLabel('Exports').getByText('Корабль 1.bin is up to date').waitFor();
  expect(readPicture(readFileSync(`${folder}/Корабль 1.ao.png`)).at(0.2, 0.5)).toEqual([153]);
  expect(readBin(readFileSync(`${folder}/Корабль 1.bin`)).materials[0].maps.diffuse?.asked).toBe('deck.png');
  expect(await problems.count()).toBe(0);
});
