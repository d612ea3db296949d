import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync, statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { texturedSquareAse } from '../support/ase.ts';
import { CLI, drydock } from '../support/cli.ts';
import { tempFolder, writeFiles } from '../support/files.ts';
import { solidPng } from '../support/pictures.ts';

const [MODEL, OUTPUT] = ['my art/#1 $hip.ase', 'the build/#1 $hip.glb'];
const command =
  `'${process.execPath}' '${CLI}' convert '${MODEL}' -o '${OUTPUT}' --depfile ship.d && echo >> runs`.replaceAll(
    '$',
    '$$$$',
  );
const BUILD_FILES = {
  'build.ninja': `rule convert\n  command = ${command}\n  depfile = ship.d\nbuild the$ build/#1$ $$hip.glb: convert\n`,
  Makefile: `the\\ build/\\#1\\ $$hip.glb:\n\t${command}\n-include ship.d\n`,
};

test.each(['ninja', 'make'])('tells %s when to convert again', (tool) => {
  const map = 'my art/maps $ #/a b.png';
  const folder = tempFolder({
    ...BUILD_FILES,
    [MODEL]: texturedSquareAse('maps $ #/a b.png'),
    [map]: solidPng(1, 2, 3),
  });
  const clock = tempFolder();
  const fileTime = () => {
    writeFiles(clock, { now: 'tick' });
    return statSync(`${clock}/now`).mtimeMs;
  };
  const runsAfter = (change: () => void = () => undefined) => {
    // A file's time moves in steps of a few milliseconds, and the change must be later than the last run.
    for (const lastRun = fileTime(); fileTime() === lastRun;);
    change();
    execFileSync(tool, { cwd: folder, stdio: 'pipe' });
    return readFileSync(`${folder}/runs`).length;
  };
  const save = () => writeFiles(folder, { [map]: solidPng(4, 5, 6) });
  expect([runsAfter(), runsAfter(), runsAfter(save), runsAfter()]).toEqual([1, 1, 2, 2]);
  expect([runsAfter(() => rmSync(`${folder}/${map}`)), runsAfter(), runsAfter(save), runsAfter()]).toEqual([
    3, 3, 4, 4,
  ]);
  expect(existsSync(`${folder}/${OUTPUT}`)).toBe(true);
});

test('no name of a source becomes a command in a depfile', async () => {
  const names = ['a\nall:\n\ttouch planted\n', 'b;touch planted;', 'c$(shell touch planted)', `d"'\`touch planted\`#`];
  const folder = tempFolder(
    Object.fromEntries(names.map((name, at) => [`art/${name}/${at}.ase`, texturedSquareAse('a.png')])),
  );
  await drydock(
    ['convert', ...names.map((name, at) => `art/${name}/${at}.ase`), '-o', 'out', '--depfile', 'all.d'],
    folder,
  );
  writeFiles(folder, { Makefile: `all: ${names.map((_, at) => `out/${at}.bin`).join(' ')}\ninclude all.d\n` });
  const { status, stderr } = spawnSync('make', ['--always-make'], { cwd: folder, encoding: 'utf8' });
  expect([status, stderr, existsSync(`${folder}/planted`)]).toEqual([0, '', false]);
});
