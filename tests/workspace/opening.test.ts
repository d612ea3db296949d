import { expect, test } from 'vitest';
import type { Destination, FolderView } from '../../core/commands.ts';
import { withTuning } from '../../core/recipe/recipe.ts';
import { flatEffect } from '../effects/flat-effect.ts';
import { domePng } from '../maps/dome.ts';
import { aseMap, squareAse, texturedSquareAse } from '../support/ase.ts';
import { tempFolder, writeFiles } from '../support/files.ts';
import { BUFFER, gltf } from '../support/gltf.ts';
import { solidPng } from '../support/pictures.ts';
import { contentsOf, machineWith, messagesOf } from './faulty.ts';

const PNG = solidPng(1, 2, 3);

test('a folder fills the missing maps when it holds no model, or is picked for that, and Save copies those in use', async () => {
  const ship = squareAse(aseMap('MAP_DIFFUSE', 'C:\\old\\hull.tga') + aseMap('MAP_OPACITY', 'holes.png'));
  const { folder, view } = machineWith({ 'ship.ase': ship });
  const { drop, send, stateWhen } = await view('ship.ase');
  await stateWhen(({ recent }) => recent.length > 0);
  await drop({ 'paint/other.png': PNG });
  await stateWhen((state) => messagesOf(state).includes('none of the missing maps is in this folder'));
  await drop({ 'paint/deep/HULL.png': PNG, 'paint/deep/HULL_s.png': PNG, 'paint/unused.png': PNG });
  await stateWhen(({ notice }) => notice === 'Found 1 of 2 missing maps');
  await drop({ 'more/holes.png': PNG, 'more/other.ase': squareAse() }, 'maps');
  const state = await stateWhen(({ notice }) => notice === 'Found 1 of 1 missing map');
  expect([state.model?.path, state.listing, state.diagnostics]).toEqual([`${folder}/ship.ase`, undefined, []]);

  await send({ type: 'save' });
  const copies = Object.keys(contentsOf(`${folder}/ship.ase.drydock`)).map((path) => path.replace(/^.*?\//, ''));
  expect(copies.sort()).toEqual(['more/holes.png', 'paint/deep/HULL.png', 'paint/deep/HULL_s.png']);
});

test('a technique, a choice or a parameter that the effect lacks is warned of', async () => {
  const { edit, stateWhen } = await machineWith({ 'a.agal': flatEffect(1) }).view('shape:cube --effect a.agal');
  await stateWhen(({ objects }) => objects?.at(0)?.effect);
  await edit((recipe) => withTuning(recipe, 0, { technique: 'glow', choices: { sheme: 'a' }, values: { fco: [1] } }));
  expect(messagesOf(await stateWhen(messagesOf))).toMatch(
    /^"fco" is set, .*Did you mean "fc0"\?\nthere is no technique "glow": .*\nthere is no choice "sheme"/,
  );
});

test('an effect is exported beside its file as the command does it, or as a download when it has no folder', async () => {
  const { folder, temporary, view, run } = machineWith({ 'a.agal': flatEffect(1) });
  const { url, drop, send, stateWhen } = await view('shape:cube --effect a.agal');
  await stateWhen(({ objects }) => objects?.at(0)?.effect);
  await Promise.all([send({ type: 'export-effect' }), run('effect export a.agal -o typed')]);
  await stateWhen(({ notice }) => notice === `Exported a.js and 2 shaders to ${folder}/export`);
  const typed = contentsOf(`${folder}/typed`);
  expect(contentsOf(`${folder}/export`)).toEqual(typed);

  await drop({ 'a.agal': flatEffect(1) });
  const { download } = await send({ type: 'export-effect' });
  const bytes = await (await fetch(`${url}blob/${download?.key}`)).arrayBuffer();
  expect({ [download!.name]: Buffer.from(bytes).toString('latin1') }).toEqual({ 'a.js': typed['a.js'] });
  expect(Object.keys(contentsOf(temporary))).toEqual([]);
});

test('a dropped folder of textures mends the model on show, though it holds another', async () => {
  const { folder, open } = machineWith({ 'ship.ase': texturedSquareAse('hull.png') });
  const { drop, stateWhen } = await open('ship.ase');
  await drop({ 'paint/hull.png': PNG, 'paint/preview.ase': squareAse() });
  const { model } = await stateWhen(({ notice }) => notice === 'Found 1 of 1 missing map');
  expect(model?.path).toBe(`${folder}/ship.ase`);
});

test('a folder mends maps of one name, each by its path', async () => {
  const parts = ['body', 'wheel'];
  const elsewhere = tempFolder(Object.fromEntries(parts.map((part) => [`textures/${part}/diffuse.png`, PNG])));
  const { pick, now } = await machineWith({
    'car.obj': `mtllib car.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\n${parts.map((part) => `usemtl ${part}\nf 1 2 3\n`).join('')}`,
    'car.mtl': parts.map((part) => `newmtl ${part}\nmap_Kd textures/${part}/diffuse.png\n`).join(''),
  }).open('car.obj');
  await pick('maps', elsewhere);
  const found = now().model?.materials.map(({ maps }) => maps.diffuse?.found);
  expect(found).toEqual(parts.map((part) => `${elsewhere}/textures/${part}/diffuse.png`));
});

test('a glTF that is dropped with its buffer opens as the model', async () => {
  const { drop, stateWhen } = await machineWith({}).open('shape:cube');
  await drop({
    'scene.bin': BUFFER,
    'scene.gltf': gltf({ buffers: [{ uri: 'scene.bin', byteLength: BUFFER.length }] }),
  });
  const { model, listing, diagnostics } = await stateWhen((state) => state.model?.origin === 'copy');
  expect([model?.path, listing, diagnostics]).toEqual([expect.stringMatching(/scene\.gltf$/), undefined, []]);
});

test('the picker lists folders and the kind of file that is asked for, and only behind the token', async () => {
  const files = { 'a.ase': squareAse(), 'a.png': PNG, 'a.agal': flatEffect(1), 'notes.txt': '', 'other.bin': 'x' };
  const { folder, open } = machineWith({ ...files, 'deep/b.txt': '', '.hidden/c.ase': squareAse() });
  const { url } = await open('a.ase');
  const ask = (base: string, destination: Destination) =>
    fetch(`${base}picker`, { method: 'POST', body: JSON.stringify({ destination, path: folder }) });
  const names = async (destination: Destination) =>
    ((await (await ask(url, destination)).json()) as FolderView).entries.map(({ name }) => name).join(' ');
  expect(await Promise.all((['open', 'skybox', 'effect', 'folder'] as const).map(names))).toEqual([
    'deep a.ase',
    'deep a.png',
    'deep a.agal',
    'deep',
  ]);
  expect((await ask(`${new URL(url).origin}/`, 'open')).status).toBe(403);
});

test('a texture set that is written anew shows whole, in one reload', async () => {
  const names = ['BaseColor', 'Metallic', 'Normal', 'Roughness'].map((kind) => `a_${kind}.png`);
  const setOf = (red: number) => Object.fromEntries(names.map((name) => [name, solidPng(red, 128, 255)]));
  const { folder, open } = machineWith({ 'a.obj': 'v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1', ...setOf(1) });
  const { states, stateWhen } = await open('a.obj');
  writeFiles(folder, setOf(2));
  await stateWhen(({ reload }) => reload);
  expect(states.find(({ reload }) => reload)?.reload?.files.toSorted()).toEqual(names);
});

test('a map of a set that is half written keeps its last picture, and is named', async () => {
  const maps = {
    'a_BaseColor.png': solidPng(1, 2, 3),
    'a_Roughness.png': solidPng(9, 9, 9),
    'a_Normal.png': domePng('down'),
  };
  const { folder, open } = machineWith({ 'a.obj': 'v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1', ...maps });
  const { now, stateWhen } = await open('a.obj');
  const before = now();
  expect(before.model?.materials[0].maps).toMatchObject({
    normal: { isGreenDown: true },
    roughness: { image: { channels: 1 } },
  });
  writeFiles(folder, { 'a_Normal.png': domePng('up').subarray(0, 200) });
  const { model, revision, diagnostics } = await stateWhen((state) => state.diagnostics.length > 0);
  expect([model, revision]).toEqual([before.model, before.revision]);
  expect(diagnostics).toMatchObject([{ file: `${folder}/a_Normal.png`, message: 'this PNG is damaged or cut short' }]);
  writeFiles(folder, { 'a_Normal.png': domePng('up') });
  const mended = await stateWhen((state) => state.diagnostics.length === 0);
  expect(mended.model?.materials[0].maps.normal?.isGreenDown).toBe(false);
});
