import { readdirSync, statSync } from 'node:fs';
import { expect, test } from 'vitest';
import type { WorkspaceState } from '../../core/protocol.ts';
import { convert } from '../../pipeline/index.ts';
import { aseMap, shadedSquareAse, sideBySide, spareTrianglesAse, texturedSquareAse } from '../support/ase.ts';
import { writeFiles } from '../support/files.ts';
import { makePng, solidPng } from '../support/pictures.ts';
import { connectTo, machineWith, messagesOf } from './faulty.ts';

const FILES = {
  'a.ase': texturedSquareAse('a_d.png'),
  'a_d.png': makePng(64, 64, () => [10, 20, 30]),
  'b.ase': shadedSquareAse(aseMap('MAP_DIFFUSE', 'b_d.png'), sideBySide) + spareTrianglesAse(),
  'b_d.png': solidPng(200, 0, 0),
};

const isDone = ({ optimized, optimizing }: WorkspaceState) => optimized && !optimizing;
const imageOf = ({ optimized }: WorkspaceState) => optimized?.levels[0].materials.at(-1)?.maps.diffuse?.image;

test('the Optimized view follows edits and saves, keeps its last good export, and rests while it is off', async () => {
  const { folder, temporary, open } = machineWith(FILES);
  const { url, send, set, stateWhen, now, states } = await open('a.ase b.ase --to glb');
  const firstTexel = async () =>
    [...new Uint8Array(await (await fetch(`${url}blob/${imageOf(now())?.key}`)).arrayBuffer()).subarray(0, 3)].join();
  const hasRestedSince = (count: number) => states.slice(count).every(({ optimizing }) => !optimizing);
  expect(hasRestedSince(0)).toBe(true);

  await send({ type: 'view', settings: { view: 'optimized' } });
  await set({ maxTextureSize: 32 });
  await set({ maxTextureSize: 16 });
  // An export does not wait for it, and comes to the same.
  await send({ type: 'export' });
  const first = await stateWhen(isDone);
  expect([imageOf(first)?.width, await firstTexel()]).toEqual([16, '10,20,30']);
  const sizeOf = (name: string) => statSync(`${folder}/${name}`).size;
  expect(first.optimized?.diskBytes).toEqual({
    source: sizeOf('a.ase') + sizeOf('a_d.png'),
    exported: sizeOf('a.glb'),
  });
  expect((await (await connectTo(url)).stateWhen(isDone)).optimized).toEqual(first.optimized);

  let count = states.length;
  await set({ lightAltitude: 10, maxTriangles: 1 });
  for (const settings of [{ showsSource: true }, { view: 'final' }, { view: 'optimized' }] as const)
    await send({ type: 'view', settings });
  expect([hasRestedSince(count), now().revision]).toEqual([true, first.revision]);

  writeFiles(folder, { 'a_d.png': makePng(64, 64, () => [40, 50, 60]) });
  await stateWhen((state) => isDone(state) && imageOf(state)?.key !== imageOf(first)?.key);
  expect(await firstTexel()).toBe('40,50,60');

  writeFiles(folder, { 'a.ase': '*3DSMAX_ASCIIEXPORT 200\n*GEOMOBJECT {' });
  await set({ scale: 2 });
  expect(messagesOf(await stateWhen(({ optimizingEnd }) => optimizingEnd === 'failed'))).not.toBe('');
  expect(await firstTexel()).toBe('40,50,60');
  writeFiles(folder, { 'a.ase': FILES['a.ase'] });
  await stateWhen((state) => isDone(state) && !state.optimizingEnd && messagesOf(state) === '');

  await set({ scale: 3 });
  await send({ type: 'cancel' });
  await stateWhen(({ optimizingEnd, optimized }) => optimizingEnd === 'cancelled' && optimized);

  count = states.length;
  await send({ type: 'open', path: `${folder}/b.ase` });
  await stateWhen(isDone);
  const ofOther = states.slice(count).filter(({ model }) => model?.path.endsWith('b.ase'));
  expect(new Set(ofOther.map((state) => imageOf(state)?.width))).toEqual(new Set([undefined, 4]));

  // Each level names the map, as beside the model, and so it counts once.
  await set({ to: 'bin', lods: '75%', maxTextureSize: 16384 });
  await send({ type: 'export' });
  const { optimized, notice } = await stateWhen((state) => isDone(state) && state.optimized?.levels.length === 2);
  expect(optimized?.diskBytes.exported).toBe(sizeOf('b.bin') + sizeOf('b_LOD1.bin') + sizeOf('b_d.png'));
  expect([await firstTexel(), notice]).toEqual(['200,0,0', expect.stringContaining('b.bin and 1 lower level to')]);

  await send({ type: 'view', settings: { view: 'final' } });
  count = states.length;
  await set({ scale: 4 });
  expect([hasRestedSince(count), now().optimized, readdirSync(temporary)]).toEqual([true, undefined, []]);
});

test('it has the levels of detail that a GLB brings along', async () => {
  const { folder, open } = machineWith(FILES);
  const { converted } = await convert(`${folder}/b.ase`, `${folder}/levels.glb`, { lods: '75%' });
  const { send, stateWhen } = await open('levels.glb --to glb');
  await send({ type: 'view', settings: { view: 'optimized' } });
  const { optimized } = await stateWhen(isDone);
  expect(optimized?.levels.map(({ triangles }) => triangles)).toEqual(
    converted[0].levels?.map(({ triangles }) => triangles),
  );
});
