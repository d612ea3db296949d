import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readBin } from '../../core/formats/bin/read-bin.ts';
import { flatEffect } from '../effects/flat-effect.ts';
import { squareAse, texturedSquareAse } from '../support/ase.ts';
import { drydock } from '../support/cli.ts';
import { tempFolder, writeFiles } from '../support/files.ts';
import { BUFFER, gltf } from '../support/gltf.ts';
import { solidPng } from '../support/pictures.ts';
import { contentsOf } from '../workspace/faulty.ts';
import { startApp } from './start-app.ts';

test('a folder is opened, mended from another, and exported as `convert` does it', async () => {
  const files = { 'é art/a.ase': texturedSquareAse('hull.png'), 'é art/deep/b.ase': squareAse() };
  const paint = tempFolder({ 'deep/hull.png': solidPng(9, 8, 7) });
  const { seen, folder, send, state } = await startApp({ files });
  seen.picks = [`${folder}/é art`];
  await send({ type: 'pick', destination: 'folder' });
  seen.picks = [paint];
  await send({ type: 'pick', destination: 'maps' });
  expect(await state()).toMatchObject({ listing: { folder: `${folder}/é art` }, notice: 'Found 1 of 1 missing map' });
  seen.picks = [`${folder}/game`];
  await send({ type: 'export-folder' });
  expect(seen.dialogs.map(({ properties }) => properties?.[0])).toEqual(Array(3).fill('openDirectory'));
  const { diffuse } = readBin(readFileSync(`${folder}/game/a.bin`)).materials[0].maps;
  expect(Buffer.from(diffuse!.embedded!)).toEqual(Buffer.from(solidPng(9, 8, 7)));

  await send({ type: 'save-all' });
  await drydock(['convert', 'é art', '-o', 'typed'], folder);
  expect(Object.keys(contentsOf(`${folder}/game`))).toEqual(['a.bin', 'deep/b.bin']);
  expect(contentsOf(`${folder}/game`)).toEqual(contentsOf(`${folder}/typed`));
});

test("Export proposes a safe name, never takes the model's own buffer, and asks only once", async () => {
  const files = {
    'ship.gltf': gltf({ buffers: [{ uri: 'ship.bin', byteLength: BUFFER.length }] }),
    'ship.bin': BUFFER,
    'old.glb': 'old',
  };
  const { seen, folder, send, state } = await startApp({ files, argv: (at) => [`${at}/ship.gltf`] });
  const before = contentsOf(folder);
  await send({ type: 'export' });
  expect(seen.dialogs).toMatchObject([{ defaultPath: `${folder}/ship.gltf.bin` }]);
  seen.picks = [`${folder}/ship.bin`];
  await send({ type: 'export' });
  expect([contentsOf(folder), (await state()).failures]).toEqual([before, 1]);

  // The dialog has asked whether to replace it.
  seen.picks = [`${folder}/old.glb`];
  await send({ type: 'export' });
  await send({ type: 'export' });
  expect([contentsOf(folder)['old.glb'].slice(0, 4), seen.dialogs.length]).toEqual(['glTF', 3]);
  writeFiles(folder, { 'old.glb': 'mine' });
  await send({ type: 'export' });
  expect([contentsOf(folder)['old.glb'], (await state()).refused]).toEqual(['mine', [`${folder}/old.glb`]]);
});

test("an effect is exported into the folder that is picked, and not over its author's module", async () => {
  const files = { 'a.ase': squareAse(), 'glow.agal': flatEffect(1), 'glow.js': 'mine' };
  const { seen, folder, send, state } = await startApp({ files, argv: (at) => [`${at}/a.ase`] });
  const before = contentsOf(folder);
  seen.picks = [`${folder}/glow.agal`];
  await send({ type: 'pick', destination: 'effect' });
  seen.picks = [folder];
  await send({ type: 'export-effect' });
  expect([contentsOf(folder), (await state()).refused]).toEqual([before, [`${folder}/glow.js`]]);
  seen.picks = [`${folder}/game`];
  await send({ type: 'export-effect' });
  await drydock('effect export glow.agal -o typed'.split(' '), folder);
  expect(contentsOf(`${folder}/game`)).toEqual({ ...contentsOf(`${folder}/typed`), 'glow.js': expect.any(String) });
});

test('with dialogs, the page can neither list a folder nor name a path', async () => {
  const { seen, folder, send, shown } = await startApp();
  const body = JSON.stringify({ destination: 'open', path: folder });
  const listing = await seen.handle!(new Request('drydock://app/picker', { method: 'POST', body }));
  await send({ type: 'picked', destination: 'open', paths: [`${folder}/a.ase`] });
  expect([listing.ok, await shown()]).toEqual([false, expect.stringMatching(/corvette\.ase$/)]);
});
