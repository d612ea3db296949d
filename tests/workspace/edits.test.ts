import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { squareAse, texturedSquareAse } from '../support/ase.ts';
import { tempFolder, writeFiles } from '../support/files.ts';
import { solidPng } from '../support/pictures.ts';
import { machineWith, messagesOf } from './faulty.ts';

test('edits that are made while the next model is broken are there on coming back', async () => {
  const { folder, view } = machineWith({ 'a.ase': squareAse(), 'b.ase': 'junk' });
  const { send, set, stateWhen } = await view('a.ase b.ase');
  const shows = (name: string) => stateWhen(({ model }) => model?.path === `${folder}/${name}`);
  await shows('a.ase');
  await send({ type: 'open', path: `${folder}/b.ase` });
  await set({ dirt: 0.77 });
  writeFiles(folder, { 'b.ase': squareAse() });
  await shows('b.ase');
  await send({ type: 'open', path: `${folder}/a.ase` });
  expect((await shows('a.ase')).settings.dirt).toBe(0.77);
});

test("export on save leaves a file that has taken the export's place", async () => {
  const { folder, view } = machineWith({ 'a.ase': squareAse() });
  const { send, set, stateWhen } = await view('a.ase');
  await stateWhen(({ model }) => model);
  await set({ exportOnSave: true });
  await send({ type: 'export' });
  writeFiles(folder, { 'a.bin': 'mine', 'a.ase': squareAse('*MATERIAL_DIFFUSE 1 0 0') });
  await stateWhen((state) => messagesOf(state).includes('Drydock did not write this file'));
  expect(readFileSync(`${folder}/a.bin`, 'utf8')).toBe('mine');
});

test('the export of a folder has the maps that were chosen but not saved', async () => {
  const { folder, view } = machineWith({ 'a.ase': texturedSquareAse('hull.png'), 'hull.png': solidPng(1, 2, 3) });
  const { send, set, stateWhen, drop } = await view('.');
  await stateWhen(({ model }) => model);
  const chosen = Buffer.from(solidPng(9, 8, 7));
  await drop({ 'new_d.png': chosen });
  await set({ to: 'glb' });
  await send({ type: 'export-folder' });
  expect(readFileSync(`${folder}/export/a.glb`).includes(chosen)).toBe(true);
});

test('a search for maps mends the model that it was started for, and Save and Export wait for it', async () => {
  const model = texturedSquareAse('gone.png');
  const { folder, view } = machineWith({ 'a.ase': model, 'b.ase': model });
  const map = Buffer.from(solidPng(9, 8, 7));
  const others = Array.from({ length: 1000 }, (_, at) => [`${at}/other.png`, '']);
  const far = tempFolder({ 'gone.png': map, ...Object.fromEntries(others) });
  const { send, set, stateWhen } = await view('.');
  await stateWhen((state) => state.model);
  await set({ to: 'glb' });
  await Promise.all([
    send({ type: 'picked', destination: 'maps', paths: [far] }),
    send({ type: 'save' }),
    send({ type: 'export' }),
    send({ type: 'open', path: `${folder}/b.ase` }),
  ]);
  expect(readFileSync(`${folder}/a.ase.drydock.json`, 'utf8')).toContain('gone.png');
  expect(readFileSync(`${folder}/a.glb`).includes(map)).toBe(true);
  expect((await stateWhen((state) => state.model?.path === `${folder}/b.ase`)).recipe.maps).toEqual([]);
});
