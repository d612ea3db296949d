import { expect, test } from 'vitest';
import { flatEffect } from '../effects/flat-effect.ts';
import { squareAse, texturedSquareAse } from '../support/ase.ts';
import { writeFiles } from '../support/files.ts';
import { solidPng } from '../support/pictures.ts';
import { contentsOf, machineWith, messagesOf } from './faulty.ts';

const FILES = {
  'ship.ase': texturedSquareAse('hull.png'),
  'hull.png': solidPng(1, 2, 3),
  'large.ase': squareAse(),
  'flat.agal': flatEffect(1),
};

async function open(line: string) {
  const machine = machineWith(FILES);
  const window = await machine.view(line);
  await window.stateWhen(({ model, recent }) => model && recent.length > 0);
  return { ...machine, ...window };
}

test('a thread that dies at work is reported, the picture stays, and the next try has a new thread', async () => {
  const { folder, arm, send, set, stateWhen } = await open('ship.ase --effect flat.agal');
  for (const [file, doing] of [
    ['ship.ase', 'reading the model'],
    ['flat.agal', 'reading the effect'],
  ] as const) {
    arm({ reading: file, does: 'exit' });
    // A save may be noticed twice, and the second reading would mend the fault before it is shown.
    await send({ type: 'reload' });
    const { diagnostics, model } = await stateWhen((state) => messagesOf(state));
    const message = `the thread that was ${doing} died: it ended with status 3`;
    expect([diagnostics, model?.summary.triangles]).toEqual([
      [{ severity: 'error', message, file: `${folder}/${file}` }],
      2,
    ]);
    await send({ type: 'reload' });
    await stateWhen((state) => !messagesOf(state));
  }

  await set({ to: 'glb' });
  arm({ reading: 'hull.png', does: 'exit' });
  await send({ type: 'export' });
  await stateWhen((state) => messagesOf(state).includes('the thread that was exporting died') && !state.exporting);
  await send({ type: 'export' });
  await stateWhen(({ notice }) => notice?.startsWith('Exported ship.glb'));
});

test('a thread that dies while idle, or while listing a folder, does not end the process', async () => {
  const { folder, arm, isArmed, stateWhen, send } = await open('.');
  arm({ crashes: 'an idle thread' });
  await expect.poll(isArmed).toBe(false);
  arm({ reading: 'new.ase', does: 'exit' });
  writeFiles(folder, { 'new.ase': squareAse() });
  await stateWhen((state) => messagesOf(state).includes('the thread that was listing the folder died'));
  writeFiles(folder, { 'newer.ase': squareAse() });
  await expect
    .poll(async () => {
      await send({ type: 'open', path: `${folder}/newer.ase` });
      return (await stateWhen(() => true)).model?.path;
    })
    .toBe(`${folder}/newer.ase`);
});

test('a bake whose thread dies says so, and writes nothing', async () => {
  const { folder, run, arm } = machineWith(FILES);
  arm({ crashes: 'a bake thread' });
  const { end, stderr } = await run('bake shape:teapot -o out/ao.png --threads 2 --device cpu --size 2048 --rays 4096');
  expect([end, stderr]).toEqual([1, expect.stringMatching(/error: .*a test broke it\n$/)]);
  expect(contentsOf(`${folder}/out`)).toEqual({});
});

test('a converter whose thread dies names the model that it lost, and converts the rest', async () => {
  const padded = `${squareAse()}${' '.repeat(200_000)}`;
  const { folder, run, arm } = machineWith(
    Object.fromEntries(Array.from({ length: 150 }, (_, at) => [`art/${at}.ase`, padded])),
  );
  arm({ reading: '.ase', onWorker: true, does: 'exit' });
  const { end, stderr } = await run('convert art -o out --threads 2');
  expect([end, stderr]).toEqual([1, expect.stringMatching(/art\/\d+\.ase: error: .*thread[^]*14[89] converted/)]);
  expect((await run('convert art -o out')).end).toBe(0);
  expect(Object.keys(contentsOf(`${folder}/out`))).toHaveLength(150);
});

test('a slow opening shows its progress, and can be cancelled or overtaken', async () => {
  const { folder, arm, send, stateWhen } = await open('ship.ase large.ase');
  const [ship, large] = [`${folder}/ship.ase`, `${folder}/large.ase`];
  for (const next of [{ type: 'cancel' }, { type: 'open', path: 'shape:cube' }] as const) {
    arm({ reading: 'large.ase', does: 'hang' });
    const opening = send({ type: 'open', path: large });
    expect(await stateWhen(({ loading }) => loading?.file === large)).toMatchObject({
      opening: large,
      loading: { step: 'Reading' },
    });
    await Promise.all([send(next), opening]);
    const { model, diagnostics } = await stateWhen((state) => !state.opening && !state.loading);
    expect([model?.path, diagnostics]).toEqual([next.type === 'cancel' ? ship : 'shape:cube', []]);
  }
});

test('a slow folder shows how far it is, and can be cancelled or overtaken', async () => {
  for (const next of [{ type: 'cancel' }, { type: 'open', path: 'shape:cube' }] as const) {
    const notes = Object.fromEntries(Array.from({ length: 150 }, (_, at) => [`art/${at}.txt`, '']));
    const { folder, arm, view } = machineWith({ ...notes, 'art/deep/a.ase': squareAse() });
    arm({ reading: 'deep', does: 'hang' });
    const { send, stateWhen } = await view('art');
    const { searching } = await stateWhen((state) => state.searching?.files);
    expect(searching).toEqual({ folder: `${folder}/art`, files: 100 });
    await send(next);
    const { model, listing, diagnostics } = await stateWhen(
      (state) => !state.searching && (state.notice ?? state.model),
    );
    expect([model?.path, listing, diagnostics]).toEqual([next.type === 'open' ? next.path : undefined, undefined, []]);
  }
});

test('a slow reload can be cancelled, and is not tried again until asked for', async () => {
  const { folder, arm, send, stateWhen } = await open('ship.ase');
  arm({ reading: 'ship.ase', does: 'hang' });
  writeFiles(folder, { 'ship.ase': squareAse('*MATERIAL_DIFFUSE 1 0 0') });
  await stateWhen(({ loading }) => loading);
  await send({ type: 'cancel' });
  const { model } = await stateWhen((state) => messagesOf(state) === 'reading it was cancelled: F5 reads it again');
  expect(model?.materials[0].maps.diffuse).toBeDefined();
  await send({ type: 'reload' });
  await stateWhen((state) => !messagesOf(state) && !state.model?.materials[0].maps.diffuse);
});

test('an export that hangs can be cancelled', async () => {
  const { folder, arm, isArmed, send, set, stateWhen } = await open('ship.ase');
  const before = contentsOf(folder);
  await set({ to: 'glb' });
  arm({ reading: 'hull.png', does: 'hang' });
  const exporting = send({ type: 'export' });
  await expect.poll(isArmed).toBe(false);
  await Promise.all([send({ type: 'cancel' }), exporting]);
  await stateWhen(({ notice, exporting }) => notice === 'Cancelled' && !exporting);
  expect(contentsOf(folder)).toEqual(before);
});
