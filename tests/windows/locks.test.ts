import { once } from 'node:events';
import { existsSync, readFileSync, watch } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { readBin } from '../../core/formats/bin/read-bin.ts';
import { shadedSquareAse, sideBySide, squareAse, texturedSquareAse } from '../support/ase.ts';
import { drydock } from '../support/cli.ts';
import { tempFolder, writeFiles } from '../support/files.ts';
import { solidPng } from '../support/pictures.ts';
import { contentsOf, machineWith, messagesOf } from '../workspace/faulty.ts';
import { holdForReading, saveSlowly, startWatching } from './programs.ts';

const named = (material: string) => squareAse().replace('"hull"', `"${material}"`);
const materialIn = (file: string) => readBin(readFileSync(file)).materials[0].name;
const LOCKED = /another program/;

test('the window shows a save that kept the source locked', async () => {
  const { folder, open } = machineWith({ 'ship.ase': named('old') });
  const { stateWhen } = await open('ship.ase');
  await saveSlowly(`${folder}/ship.ase`, named('new'));
  expect(messagesOf(await stateWhen(({ model }) => model?.materials[0].name === 'new'))).toBe('');
});

test('--watch converts a save that kept the source locked, and says why it must wait for a long one', async () => {
  const folder = tempFolder({ 'ship.ase': named('old') });
  const { says } = await startWatching(['ship.ase', '-o', 'ship.bin'], folder);
  await saveSlowly(`${folder}/ship.ase`, named('new'));
  await expect.poll(() => materialIn(`${folder}/ship.bin`)).toBe('new');
  const saver = await saveSlowly(`${folder}/ship.ase`, named('newest'), 60_000);
  await says(LOCKED.source);
  await saver.stop();
  await expect.poll(() => materialIn(`${folder}/ship.bin`)).toBe('newest');
});

test('a model is not exported without a map that stays locked', async () => {
  const folder = tempFolder({ 'ship.ase': texturedSquareAse('hull.png'), 'hull.png': solidPng(1, 2, 3) });
  await saveSlowly(`${folder}/hull.png`, 'half', 60_000);
  const run = await drydock(['convert', 'ship.ase', '-o', 'ship.glb'], folder);
  expect(run).toMatchObject({ status: 1, stderr: expect.stringMatching(LOCKED) });
  expect(existsSync(`${folder}/ship.glb`)).toBe(false);
});

async function converted() {
  const folder = tempFolder({ 'ship.ase': shadedSquareAse('', sideBySide) });
  const convert = (...flags: string[]) =>
    drydock(['convert', 'ship.ase', '-o', 'out\\ship.bin', '--ao', ...flags], folder);
  await convert('--size', '16');
  return {
    out: `${folder}/out`,
    before: contentsOf(`${folder}/out`),
    again: () => convert('--size', '32', '--scale', '2'),
  };
}

test('an output that is being read for a moment is replaced after it', async () => {
  const { out, before, again } = await converted();
  const release = await holdForReading(`${out}/ship.bin`);
  const writes = watch(out);
  onTestFinished(() => writes.close());
  const run = again();
  await once(writes, 'change');
  await sleep(300);
  await release();
  expect((await run).status).toBe(0);
  const after = contentsOf(out);
  expect(Object.keys(after).map((name) => [name, after[name] === before[name]])).toEqual([
    ['ship.ao.png', false],
    ['ship.bin', false],
  ]);
});

test.each(['ship.bin', 'ship.ao.png'])('while %s is held for good, the old set stays whole', async (name) => {
  const { out, before, again } = await converted();
  await holdForReading(`${out}/${name}`);
  expect(await again()).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(`${name}: error: .*${LOCKED.source}`),
  });
  expect(contentsOf(out)).toEqual(before);
});

test('--watch catches up once the reader lets go', async () => {
  const folder = tempFolder({ 'ship.ase': named('old') });
  const { says } = await startWatching(['ship.ase', '-o', 'ship.bin'], folder);
  const release = await holdForReading(`${folder}/ship.bin`);
  writeFiles(folder, { 'ship.ase': named('new') });
  await says(LOCKED.source);
  await release();
  await expect.poll(() => materialIn(`${folder}/ship.bin`)).toBe('new');
});
