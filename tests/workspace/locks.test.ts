import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { squareAse, texturedSquareAse } from '../support/ase.ts';
import { writeFiles } from '../support/files.ts';
import { solidPng } from '../support/pictures.ts';
import { contentsOf, machineWith, messagesOf } from './faulty.ts';

const FILES = { 'a.ase': texturedSquareAse('hull.png'), 'hull.png': solidPng(1, 2, 3) };
const LOCKED = 'it is locked, since another program has it open';

/** A lock is waited for in real time, so the cases of a test wait side by side. */
const onEach = (names: string[], check: (name: string) => Promise<void>) => () => Promise.all(names.map(check));

test(
  'a lock on a model, a map or an output is waited for, and one that stays is named',
  onEach(['a.ase', 'hull.png', 'a.glb'], async (name) => {
    const { folder, run, arm } = machineWith({ ...FILES, 'a.glb': 'old' });
    arm({ locked: name });
    expect(await run('convert a.ase -o a.glb')).toEqual({
      end: 1,
      stderr: expect.stringMatching(`${name}: error: .*${LOCKED}`),
    });
    expect(contentsOf(folder)['a.glb']).toBe('old');
    arm({ locked: name, times: 3 });
    expect(await run('convert a.ase -o a.glb')).toEqual({ end: 0, stderr: '' });
  }),
);

test('a set of outputs stays whole when its last file is locked', async () => {
  const { folder, run, arm } = machineWith(FILES);
  await run('convert a.ase -o a.bin --ao --size 16');
  const before = contentsOf(folder);
  arm({ locked: 'a.bin' });
  for (const flags of ['--size 32', '--size 32 --optimize-textures']) {
    expect((await run(`convert a.ase -o a.bin --ao ${flags}`)).stderr).toContain(LOCKED);
    expect(contentsOf(folder)).toEqual(before);
  }
});

test(
  'the window and Export on save catch up when a long lock on a model or its output ends',
  onEach(['a.ase', 'a.bin'], async (name) => {
    const { folder, open, arm } = machineWith(FILES);
    const { set, stateWhen } = await open('a.ase');
    await set({ exportOnSave: true });
    await stateWhen(({ targets }) => targets?.at(0)?.status === 'current');
    const before = readFileSync(`${folder}/a.bin`);
    arm({ locked: name });
    writeFiles(folder, { 'a.ase': squareAse() });
    await stateWhen((state) => messagesOf(state).includes(LOCKED));
    arm({});
    await stateWhen(({ targets, diagnostics }) => targets?.at(0)?.status === 'current' && diagnostics.length === 0);
    expect(readFileSync(`${folder}/a.bin`)).not.toEqual(before);
  }),
);

test(
  '--watch catches up when a long lock on a model or its output ends',
  onEach(['a.ase', 'a.bin'], async (name) => {
    const { folder, start, arm } = machineWith(FILES);
    arm({ locked: name });
    let log = '';
    start('convert a.ase -o a.bin --watch').child.stderr.on('data', (text) => (log += text));
    await expect.poll(() => log).toContain(LOCKED);
    arm({});
    await expect.poll(() => Object.keys(contentsOf(folder))).toContain('a.bin');
  }),
);
