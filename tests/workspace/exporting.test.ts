import { cpSync, existsSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { EXTMeshoptCompression } from '@gltf-transform/extensions';
import { basename } from 'pathe';
import { describe, expect, test } from 'vitest';
import { readBin } from '../../core/formats/bin/read-bin.ts';
import type { WorkspaceState } from '../../core/protocol.ts';
import { withTuning } from '../../core/recipe/recipe.ts';
import { flatEffect } from '../effects/flat-effect.ts';
import { shadedSquareAse, sideBySide, squareAse, texturedSquareAse } from '../support/ase.ts';
import { writeFiles } from '../support/files.ts';
import { BUFFER, gltf, packedGlb } from '../support/gltf.ts';
import { solidPng } from '../support/pictures.ts';
import { contentsOf, machineWith, messagesOf } from './faulty.ts';

const TRIANGLE = 'v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n';
const painted = (red: number) => squareAse(`*MATERIAL_DIFFUSE ${red} 0 0`);
const recipeOf = (settings: object) => JSON.stringify({ version: 1, settings });
const statusesOf = ({ targets = [] }: WorkspaceState) =>
  targets.map(({ path, status }) => `${basename(path)} ${status}`).join(', ');

describe('a bake', () => {
  const FILES = { 'a.ase': shadedSquareAse('', sideBySide), 'b.ase': squareAse() };

  test('is waited for, and is in each export after another model and after a restart', async () => {
    const { folder, open } = machineWith(FILES);
    const { send, stop } = await open('a.ase b.ase');
    // The answer comes as soon as the bake has started.
    for (const type of ['bake', 'export'] as const) await send({ type });
    await send({ type: 'save' });
    const first = contentsOf(folder);
    expect(readBin(readFileSync(`${folder}/a.bin`)).materials[0].maps.ao).toMatchObject({ asked: 'a.ao.png' });

    for (const path of ['b.ase', 'a.ase']) await send({ type: 'open', path: `${folder}/${path}` });
    await send({ type: 'export' });
    expect(contentsOf(folder)).toEqual(first);
    await stop();
    rmSync(`${folder}/a.ao.png`);
    const again = await open('a.ase');
    await again.send({ type: 'export' });
    expect([contentsOf(folder), again.now().baked?.sheets.length]).toEqual([first, 1]);
  });

  test('spares a map that has been retouched', async () => {
    const { folder, open } = machineWith(FILES);
    const { send, set, now } = await open('a.ase --ao');
    await send({ type: 'export' });
    writeFiles(folder, { 'a.ao.png': solidPng(9, 9, 9) });
    const before = contentsOf(folder);
    await set({ strength: 0.5 });
    for (const type of ['bake', 'export'] as const) await send({ type });
    expect([contentsOf(folder), now().diagnostics.at(0)?.file]).toEqual([before, `${folder}/a.ao.png`]);
  });
});

test("two models of one name get two outputs, and a glTF's buffer is none of them", async () => {
  const scene = gltf({ buffers: [{ uri: 'b.bin', byteLength: BUFFER.length }] });
  const { folder, open } = machineWith({ 'a.ase': squareAse(), 'a.obj': TRIANGLE, 'b.gltf': scene, 'b.bin': BUFFER });
  const before = contentsOf(folder);
  const { send } = await open('.');
  for (const model of ['a.ase', 'a.obj', 'b.gltf']) {
    await send({ type: 'open', path: `${folder}/${model}` });
    await send({ type: 'export' });
  }
  const output = expect.stringMatching(/^DRYDOCK/);
  expect(contentsOf(folder)).toEqual({ ...before, 'a.ase.bin': output, 'a.obj.bin': output, 'b.gltf.bin': output });
});

test('a GLB that is exported as a GLB goes into a folder beside it, and is not taken for a source there', async () => {
  const { folder, open, run } = machineWith({ 'art/deep/a.glb': await packedGlb(EXTMeshoptCompression) });
  const before = contentsOf(`${folder}/art`);
  const { send, set } = await open('art');
  await set({ to: 'glb', scale: 2 });
  await send({ type: 'export' });
  expect(contentsOf(`${folder}/art`)).toEqual({ ...before, 'deep/export/a.glb': expect.stringMatching(/^glTF/) });
  expect((await run('convert art -o game')).stderr).toMatch(
    /Left out 1 earlier output .* art\/deep\/export\/a\.glb[^]*1 model:/,
  );
});

test("a copy of a model's folder leaves the original's export alone, and a renamed folder keeps it", async () => {
  const { folder, open } = machineWith({ 'one/a.ase': painted(1) });
  const first = await open('one/a.ase');
  await first.pick('export', `${folder}/game/a.bin`);
  await first.set({ exportOnSave: true });
  await first.send({ type: 'save' });
  await first.stop();
  const before = contentsOf(`${folder}/game`);
  cpSync(`${folder}/one`, `${folder}/two`, { recursive: true });
  writeFiles(folder, { 'two/a.ase': painted(0.5) });
  const { targets } = await (await open('two/a.ase')).stateWhen((state) => statusesOf(state) === 'a.bin current');
  expect([targets?.[0].path, contentsOf(`${folder}/game`)]).toEqual([`${folder}/two/a.bin`, before]);
  renameSync(`${folder}/one`, `${folder}/three`);
  expect((await open('three/a.ase')).now().recipe.exports).toEqual({ bin: `${folder}/game/a.bin` });
});

test.each([
  ['export-folder', 'export/a.bin'],
  ['export-effect', 'export/flat.js'],
] as const)('%s spares %s, until the user says otherwise', async (type, name) => {
  const { folder, open } = machineWith({ 'a.ase': squareAse(), 'flat.agal': flatEffect(1), [name]: 'mine' });
  const { send, now } = await open('. --effect flat.agal');
  const before = contentsOf(folder);
  await send({ type });
  expect([contentsOf(folder), now().refused]).toEqual([before, [`${folder}/${name}`]]);
  await send({ type: 'overwrite' });
  expect([contentsOf(folder)[name] === 'mine', now().diagnostics]).toEqual([false, []]);
});

test('Replace replaces only the files that it has named', async () => {
  const { folder, open } = machineWith({ 'a.ase': squareAse(), 'b.ase': squareAse(), 'export/a.bin': 'mine' });
  const { send, now } = await open('.');
  await send({ type: 'export-folder' });
  writeFiles(folder, { 'export/b.bin': 'mine' });
  await send({ type: 'overwrite' });
  expect(contentsOf(`${folder}/export`)).toEqual({ 'a.bin': expect.stringMatching(/^DRYDOCK/), 'b.bin': 'mine' });
  expect(now().refused).toEqual([`${folder}/export/b.bin`]);
});

test('an effect is exported as it is tuned, and not at all after a broken save', async () => {
  const { folder, open } = machineWith({ 'flat.agal': flatEffect(1) });
  const { send, edit, stateWhen, now } = await open('shape:cube --effect flat.agal');
  await edit((recipe) => withTuning(recipe, 0, { values: { fc0: [0.123456, 0, 0, 1] } }));
  await send({ type: 'export-effect' });
  const exported = contentsOf(`${folder}/export`);
  expect(exported['flat.js']).toContain('0.123456');
  writeFiles(folder, { 'flat.agal': 'junk' });
  await stateWhen(messagesOf);
  await send({ type: 'export-effect' });
  expect([now().notice, now().failures, contentsOf(`${folder}/export`)]).toEqual([undefined, 1, exported]);
});

describe('the export of a folder', () => {
  test("follows each model's own recipe as `convert` does, though the first cannot be read", async () => {
    const { folder, open, run } = machineWith({
      'art/a.ase': 'junk',
      'art/b.ase': squareAse(),
      'art/b.ase.drydock.json': recipeOf({ scale: 2, to: 'glb' }),
      'art/c.ase': squareAse(),
      'art/c.ase.drydock.json': recipeOf({ scale: 3, ao: true, size: 16 }),
    });
    const { send, now } = await open('art');
    await Promise.all([send({ type: 'export-folder' }), run('convert art -o art/typed')]);
    const exported = contentsOf(`${folder}/art/export`);
    expect(Object.keys(exported)).toEqual(['b.glb', 'c.ao.png', 'c.bin']);
    expect(exported).toEqual(contentsOf(`${folder}/art/typed`));

    await send({ type: 'open', path: `${folder}/art/b.ase` });
    await send({ type: 'export-folder' });
    expect([contentsOf(`${folder}/art/export`), now().notice]).toEqual([
      exported,
      expect.stringContaining('2 up to date'),
    ]);
  });

  test('has the mends that are not saved, and points into no temporary folder', async () => {
    const { folder, open } = machineWith({
      'art/a.ase': texturedSquareAse('hull.png'),
      'art/b.obj': `mtllib gone.mtl\nusemtl hull\n${TRIANGLE}`,
      'art/other/new.mtl': 'newmtl hull\nmap_Kd skin.png\n',
      'art/other/skin.png': solidPng(1, 2, 3),
    });
    const { send, drop, pick } = await open('art');
    await drop({ 'paint/hull.png': solidPng(9, 8, 7) });
    await send({ type: 'open', path: `${folder}/art/b.obj` });
    await pick({ relink: 'gone.mtl' }, `${folder}/art/other/new.mtl`);
    await send({ type: 'export-folder' });
    const [a, b] = ['a', 'b'].map(
      (name) => readBin(readFileSync(`${folder}/art/export/${name}.bin`)).materials[0].maps,
    );
    expect(Buffer.from(a.diffuse!.embedded!)).toEqual(Buffer.from(solidPng(9, 8, 7)));
    expect(b.diffuse?.asked).toBe('../other/skin.png');
  });

  test('does not join the list, and its models find the maps above them', async () => {
    const { folder, open } = machineWith({ 'a.ase': texturedSquareAse('hull.png'), 'hull.png': solidPng(1, 2, 3) });
    const { url, send, pick, stateWhen, now } = await open('.');
    for (const type of ['export', 'export-folder'] as const) await send({ type });
    const listed = async () =>
      (await (await fetch(`${url}blob/${now().listing?.key}`)).json()).map(([path]) => basename(path));
    writeFiles(folder, { 'z.ase': squareAse() });
    await expect.poll(listed).toEqual(['a.ase', 'z.ase']);
    await pick('folder', `${folder}/export`);
    const { model } = await stateWhen(({ model }) => model?.path.endsWith('a.bin'));
    expect(model?.materials[0].maps.diffuse?.found).toBe(`${folder}/hull.png`);
  });
});

test('a broken model is not exported, nor is the one before in its place', async () => {
  const { folder, open } = machineWith({ 'a.ase': squareAse(), 'b.ase': 'junk' });
  const { send, now } = await open('.');
  await send({ type: 'open', path: `${folder}/b.ase` });
  for (const failures of [1, 2]) {
    await send({ type: 'export' });
    expect(now()).toMatchObject({ notice: 'b.ase was not exported', failures });
  }
  expect(Object.keys(contentsOf(folder))).toEqual(['a.ase', 'b.ase']);
});

test('an export says when it is out of date, from an earlier save, or gone', async () => {
  const { folder, open } = machineWith({ 'a.ase': painted(1) });
  const { send, set, now } = await open('a.ase');
  const says = (status: string) => expect.poll(() => statusesOf(now()), { interval: 5 }).toBe(`a.bin ${status}`);
  await send({ type: 'export' });
  await says('current');
  await set({ scale: 2 });
  await says('outdated');
  await send({ type: 'undo' });
  await says('current');
  writeFiles(folder, { 'a.ase': painted(0.5) });
  await says('outdated');
  await send({ type: 'export' });
  await says('current');
  writeFiles(folder, { 'a.ase': 'junk' });
  await says('earlier');
  await send({ type: 'export' });
  expect(now().notice).toBe('a.ase was not exported');
  rmSync(`${folder}/a.bin`);
  await says('missing');
});

test('export on save needs no export by hand, and keeps both formats through another model and a restart', async () => {
  const { folder, open } = machineWith({ 'a.ase': painted(1), 'b.ase': squareAse() });
  const first = await open('.');
  await first.set({ exportOnSave: true });
  await first.stateWhen((state) => statusesOf(state) === 'a.bin current');
  await first.pick('export', `${folder}/game/ship.glb`);
  await first.send({ type: 'save' });

  async function save(red: number) {
    const outputs = () => ['a.bin', 'game/ship.glb'].map((name) => readFileSync(`${folder}/${name}`, 'latin1'));
    const before = outputs();
    writeFiles(folder, { 'a.ase': painted(red) });
    await expect.poll(() => outputs().filter((each) => before.includes(each))).toEqual([]);
  }
  for (const path of ['b.ase', 'a.ase']) await first.send({ type: 'open', path: `${folder}/${path}` });
  await save(0.5);
  await first.stop();
  await open('a.ase');
  await save(0.25);
  expect(existsSync(`${folder}/b.bin`)).toBe(false);
});
