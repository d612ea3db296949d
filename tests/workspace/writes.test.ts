// `tests/long/signals.test.ts` takes each kind of output through a full disk and each signal.
import { spawnSync } from 'node:child_process';
import { utimesSync } from 'node:fs';
import { expect, test } from 'vitest';
import { temporaryPathIn } from '../../pipeline/files/leftovers.ts';
import { squareAse } from '../support/ase.ts';
import { CLI } from '../support/cli.ts';
import { tempFolder, writeFiles } from '../support/files.ts';
import { drafts, FILES, visibleIn } from './drafts.ts';
import { contentsOf, machineWith } from './faulty.ts';

test('a set that is killed between two renames has only whole files, and the next run finishes it', async () => {
  const { folder, run, arm } = machineWith(FILES);
  const [out, line] = [`${folder}/out`, 'convert ship.ase -o out/a.bin --ao --optimize-textures --size'];
  await run(`${line} 32`);
  const next = contentsOf(out);
  await run(`${line} 16 --scale 2`);
  const old = contentsOf(out);
  arm({ renamingIn: out, does: 'SIGKILL' });
  expect((await run(`${line} 32`)).end).toBe('SIGKILL');
  const left = visibleIn(out);
  expect(left['a.bin']).toBe(old['a.bin']);
  for (const name of Object.keys(old)) expect([old[name], next[name]]).toContain(left[name]);
  expect((await run(`${line} 32`)).end).toBe(0);
  expect(contentsOf(out)).toEqual(next);
});

test('a real limit on the size of files leaves the old output', () => {
  const folder = tempFolder({ 'out/a.bin': 'old' });
  const script = 'ulimit -f 8; exec "$0" "$1" convert shape:sphere -o out/a.bin';
  const { status, stderr } = spawnSync('sh', ['-c', script, process.execPath, CLI], { cwd: folder, encoding: 'utf8' });
  expect([status, stderr]).toEqual([1, 'out/a.bin: error: cannot write it: file too large\n']);
  expect(contentsOf(`${folder}/out`)).toEqual({ 'a.bin': 'old' });
});

test('a signal waits for the write of another thread, and then ends the run', async () => {
  const padded = `${squareAse()}${' '.repeat(200_000)}`;
  const models = Object.fromEntries(Array.from({ length: 150 }, (_, at) => [`art/${at}.ase`, padded]));
  const { folder, run, arm } = machineWith(models);
  const line = 'convert art -o out --threads 2';
  arm({ writingIn: `${folder}/out`, onWorker: true, does: 'SIGTERM' });
  expect((await run(line)).end).toBe(130);
  const outputs = contentsOf(`${folder}/out`);
  expect(drafts(Object.keys(outputs))).toEqual([]);
  expect(new Set(Object.values(outputs)).size).toBe(1);
});

test("sweeping spares the drafts of a running process, the fresh ones of another machine, and the user's files", async () => {
  const { folder, run } = machineWith({});
  const running = temporaryPathIn(folder).slice(folder.length + 1);
  const spared = { [running]: '', '.drydock-0e15e0e0-1-00000000f4e5.tmp': '', '.drydock-backup-2024-final': '' };
  const stale = '.drydock-0e15e0e0-1-000000000001.tmp';
  writeFiles(folder, { ...spared, [stale]: '' });
  for (const name of [stale, '.drydock-backup-2024-final']) utimesSync(`${folder}/${name}`, 0, 0);
  await run('convert shape:cube -o a.bin');
  expect(contentsOf(folder)).toEqual({ ...spared, 'a.bin': expect.any(String) });
});
