import { existsSync, readdirSync, readFileSync } from 'node:fs';
import type { Route } from 'playwright-core';
import { expect, test } from 'vitest';
import { flatEffect } from '../effects/flat-effect.ts';
import { squareAse, texturedSquareAse } from '../support/ase.ts';
import { writeFiles } from '../support/files.ts';
import { solidPng } from '../support/pictures.ts';
import { useWindow } from '../support/window.ts';

const openWindow = useWindow();

const painted = (red: number) => squareAse(`*MATERIAL_DIFFUSE ${red / 255} 0 0`);

test('a model that is picked is watched, saved, and exported to a place that is picked', async () => {
  const { page, folder, press, shows, tab } = await openWindow('a.ase --view diffuse', {
    'a.ase': painted(10),
    'notes.txt': '',
    'art/b.ase': painted(20),
    'art/b.png': solidPng(1, 2, 3),
    'art/c.ase': painted(30),
    'game/taken.bin': 'mine',
  });
  const picker = page.getByRole('dialog');
  const lists = (...names: string[]) => expect.poll(() => picker.getByRole('listitem').allInnerTexts()).toEqual(names);
  await page.keyboard.press('Control+o');
  await lists('art', 'game', 'a.ase');
  // The second click of a double click falls on the first row of the folder.
  await picker.getByText('art', { exact: true }).click();
  await lists('b.ase', 'c.ase');
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await picker.getByLabel('Path').fill('gone.ase');
  await page.keyboard.press('Enter');
  await picker.getByText('There is no "gone.ase" here').waitFor();
  await picker.getByLabel('Path').fill('');
  await picker.getByText('c.ase').click();
  await picker.getByRole('button', { name: 'Open' }).click();
  await shows(30, 0, 0);
  writeFiles(folder, { 'art/c.ase': painted(40) });
  await shows(40, 0, 0);
  await press('Save');
  await page.getByText('Saved c.ase.drydock.json').waitFor();
  expect(existsSync(`${folder}/art/c.ase.drydock.json`)).toBe(true);

  await tab('Export');
  await press('Export as…');
  await expect.poll(() => picker.getByLabel('File name').inputValue()).toBe('c.bin');
  await page.keyboard.type('../game/taken.bin');
  await page.keyboard.press('Enter');
  await picker.getByText('taken.bin is there already, and will be replaced.').waitFor();
  await picker.getByLabel('File name').fill('ship');
  await page.keyboard.press('Enter');
  await page.getByText(`Exported ship.bin to ${folder}/game`).waitFor();
  expect(readFileSync(`${folder}/game/taken.bin`, 'utf8')).toBe('mine');

  await page.keyboard.press('Control+Shift+e');
  await picker.getByText('taken.bin').click();
  await picker.getByRole('button', { name: 'Replace' }).click();
  await page.getByText('Exported taken.bin').waitFor();
  expect(readFileSync(`${folder}/game/taken.bin`)).toEqual(readFileSync(`${folder}/game/ship.bin`));

  // A name that is typed before a slow disk has answered is kept.
  const held: Route[] = [];
  await page.route('**/picker', (route) => void held.push(route));
  await page.keyboard.press('Control+Shift+e');
  await picker.getByLabel('File name').fill('quick');
  await page.keyboard.press('Enter');
  await expect.poll(() => held.length).toBe(1);
  await held[0].continue();
  await page.getByText(`Exported quick.bin to ${folder}/game`).waitFor();
});

test('the keys alone pick an effect and a folder, and the folder is exported to a new one', async () => {
  const { page, folder, press, pick, shows, tab } = await openWindow('a.ase', {
    'a.ase': painted(10),
    'art/b.ase': painted(20),
    'looks/dim.agal': flatEffect(0.2),
    'looks/flat.agal': flatEffect(0.4),
  });
  const rows = page.getByRole('dialog').getByRole('listitem');
  const type = async (keys: string, ...listed: string[]) => {
    for (const key of keys.split(' ')) await page.keyboard.press(key);
    await expect.poll(() => rows.allInnerTexts()).toEqual(listed);
  };
  await tab('Effect');
  await page.getByLabel('Open an effect').focus();
  await type('Enter', 'art', 'looks');
  await type('ArrowDown Enter');
  await type('. . Enter', 'art', 'looks');
  await type('ArrowDown ArrowDown Enter', 'dim.agal', 'flat.agal');
  await type('Backspace', 'art', 'looks');
  await type('End Enter', 'dim.agal', 'flat.agal');
  await type('ArrowDown Enter');
  await shows(102, 0, 0);

  await type('Control+Shift+o', 'art', 'looks');
  await type('A r', 'art');
  await type('Enter');
  await type('Enter');
  await expect.poll(() => page.title()).toBe('b.ase – Drydock');
  await tab('Export');
  await press('Export the folder into…');
  await pick(`${folder}/game`);
  await page.getByText('Exported 1 model').waitFor();
  expect(readdirSync(`${folder}/game`)).toContain('b.bin');
});

test('a dropped model says that it is a copy, shows no path of its own, and takes its edits to the original', async () => {
  const ship = { 'ship.ase': texturedSquareAse('hull.png'), 'hull.png': solidPng(0, 50, 0) };
  const { page, folder, drop, press, shows, whyNot, tab } = await openWindow('a.ase --view diffuse', {
    'a.ase': painted(10),
    ...ship,
  });
  await drop('canvas', { 'ship.ase': ship['ship.ase'], 'maps/hull.png': ship['hull.png'], 'z.ase': painted(1) });
  await shows(0, 50, 0);
  await page.getByText('A copy: not watched').waitFor();
  expect(await whyNot('Save')).toContain('Find it on disk');
  expect(await page.getByLabel('Export on save').isDisabled()).toBe(true);
  await tab('Paint');
  await press('Keep');
  await page.getByLabel('unsaved', { exact: true }).waitFor();
  expect(await page.getByLabel('Files', { exact: true }).textContent()).toContain('a dropped copy');
  expect(await page.content()).not.toMatch(/copies\/|drop-\d/);

  await press('Find on disk…');
  await page.getByRole('dialog').getByRole('button', { name: 'ship.ase', pressed: true }).waitFor();
  await page.keyboard.press('Enter');
  await page.getByText('A copy: not watched').waitFor({ state: 'hidden' });
  await page.locator('.livery-row').waitFor();
  writeFiles(folder, { 'hull.png': solidPng(0, 60, 0) });
  await shows(0, 60, 0);
  await press('Save');
  await page.getByText('Saved ship.ase.drydock.json').waitFor();
  expect(readFileSync(`${folder}/ship.ase.drydock.json`, 'utf8')).toContain('Livery 1');
  await press('Unsaved edits');
  expect(await page.getByRole('button', { name: /^Save all/ }).isDisabled()).toBe(true);
});
