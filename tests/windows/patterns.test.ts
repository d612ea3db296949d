import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { squareAse } from '../support/ase.ts';
import { CLI, drydock } from '../support/cli.ts';
import { NODE } from '../support/system.ts';
import { machineWith } from '../workspace/faulty.ts';
import { newDrive, VOLUMES } from './volumes.ts';

const NAMES = ['a.ase', 'B.ASE', '.hidden.ase', 'ship [v2].ase', 'ship 2.ase', '(old) {x,y}/!a.ase', 'deep/er/c.ase'];
const FILES = { ...Object.fromEntries(NAMES.map((name) => [name, squareAse()])), 'notes.txt': '' };

async function checked(patterns: string[], cwd?: string) {
  const { stdout } = await drydock(['check', '--json', ...patterns], cwd);
  return (JSON.parse(stdout) as { file: string }[]).map(({ file }) => file);
}

test.each([
  [['*.ase'], ['B.ASE', 'a.ase', 'ship 2.ase', 'ship [v2].ase']],
  [
    ['ship [v2].ase', '* [v2].*', '?.ase'],
    ['ship [v2].ase', 'ship [v2].ase', 'B.ASE', 'a.ase'],
  ],
  [
    ['(old) {x,y}\\!*', '(*) {x,y}\\*.ase'],
    ['(old) {x,y}/!a.ase', '(old) {x,y}/!a.ase'],
  ],
  [
    ['deep\\**\\*.ase', 'de*'],
    ['deep/er/c.ase', 'deep/er/c.ase'],
  ],
])('%j stands for %j', async (patterns, names) => {
  const { root, folder } = newDrive(FILES);
  expect(await checked(patterns, folder)).toEqual(names.map((name) => root + name));
});

test.each(VOLUMES)('a pattern reaches into %s', async (_, newVolume) => {
  const { typed, root } = newVolume(FILES);
  const names = ['a.ase', 'deep/er/c.ase'];
  expect(await checked([`${typed}a*`, `${typed}deep\\*\\?.ase`])).toEqual(names.map((name) => root + name));
});

test('convert takes one from cmd', async () => {
  const { folder } = newDrive(FILES);
  const line = `Z:${process.env.WINDOWS_TOOLS}/node/node.exe Z:${CLI} convert ship*.ase -o out`.replaceAll('/', '\\');
  const script = `process.exitCode = child_process.spawnSync(process.argv[1], { shell: true }).status`;
  expect(spawnSync(NODE, ['-e', script, line], { cwd: folder }).status).toBe(0);
  expect(readdirSync(`${folder}/out`).sort()).toEqual(['ship 2.bin', 'ship [v2].bin']);
});

test('the window opens what one stands for', async () => {
  const { folder, open } = machineWith(FILES);
  const { now } = await open('a*.ase');
  expect(now().model?.path).toBe(`${folder}/a.ase`);
});

test.each(['view --no-open', 'check', 'convert -o out', 'render -o out'])(
  'a pattern that matches nothing is an error, in command %#',
  async (line) => {
    const { folder } = newDrive(FILES);
    expect(await drydock([...line.split(' '), 'a.ase', '*.fbx'], folder)).toEqual({
      status: 1,
      stdout: '',
      stderr: '*.fbx: error: no file or folder matches this pattern\n',
    });
  },
);
