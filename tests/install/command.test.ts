import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readdirSync, readFileSync, symlinkSync, truncateSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { REPOSITORY } from '../support/cli.ts';
import { tempFolder, writeFiles } from '../support/files.ts';
import { BACKGROUND, readPicture } from '../support/pictures.ts';
import { copyCheckout, LEFTOVERS, run, useFolder } from './checkout.ts';

const top = useFolder();
const checkout = `${top}/checkout`;
const gitUrl = `git+${pathToFileURL(checkout).href}`;
const env = { DRYDOCK_DATA: `${top}/data` };

const INSTALLS = {
  'npm pack': { command: `${top}/global/bin/drydock`, home: `${top}/global/lib/node_modules/drydock` },
  'a git URL': { command: `${top}/game/node_modules/.bin/drydock`, home: `${top}/game/node_modules/drydock` },
};

let packed: { filename: string; size: number; files: { path: string }[] };

async function installFromPack() {
  symlinkSync(`${REPOSITORY}/node_modules`, `${checkout}/node_modules`);
  const report = await run(checkout, ['npm', 'pack', '--json', '--foreground-scripts=false']);
  [packed] = JSON.parse(report);
  await run(top, ['npm', 'install', '--global', '--prefix', `${top}/global`, `${checkout}/${packed.filename}`]);
}

async function installFromGit() {
  writeFiles(top, { 'game/package.json': '{}' });
  await run(`${top}/game`, ['npm', 'install', gitUrl]);
}

beforeAll(async () => {
  await copyCheckout(checkout);
  await Promise.all([installFromPack(), installFromGit()]);
});

test('the package holds the build and the samples, and nothing left over', () => {
  const paths = packed.files.map(({ path }) => path);
  expect(paths.filter((path) => !/^(dist|assets)\//.test(path))).toEqual(['LICENSE', 'README.md', 'package.json']);
  expect(paths.filter((path) => path in LEFTOVERS || /\.(ts|map|icns|ico)$|^dist\/text-kernel/.test(path))).toEqual([]);
  expect(paths).toContain('assets/models/slot-machine/slot-machine.obj.drydock.json');
  expect(paths).toEqual(expect.arrayContaining(['dist/licences.md', 'dist/page/licences.md']));
  expect(packed.size).toBeLessThan(10e6);
});

test('a global install from a git URL, which npm cannot build, says what to do', async () => {
  await expect(run(top, ['npm', 'install', '--global', '--prefix', `${top}/failed`, gitUrl])).rejects.toThrow(
    'npm pack URL',
  );
});

describe.each(Object.entries(INSTALLS))('installed from %s', (_, { command, home }) => {
  test('it brings no build tool and no Electron', () => {
    const installed = [`${home}/..`, `${home}/node_modules`].filter(existsSync).flatMap((at) => readdirSync(at));
    expect(installed).toContain('sharp');
    expect(installed.filter((name) => /electron|vite|script|tsx|three|playwright/.test(name))).toEqual([]);
  });

  test('it bakes, converts and renders', async () => {
    const folder = tempFolder();
    cpSync(`${home}/assets/models/corvette`, folder, { recursive: true });
    const drydock = (line: string) => run(folder, [command, ...line.split(' ')], env);
    await drydock('bake corvette.ase -o out/ao.png --size 64');
    // The teapot has to be unwrapped, which loads another library.
    await drydock('convert corvette.ase shape:teapot -o out --to glb --ao --size 64 --rays 16');
    await drydock('render out/corvette.glb -o out/ship.png --size 64x64 --camera top');

    const [occlusion, picture] = ['ao', 'ship'].map((name) => readPicture(readFileSync(`${folder}/out/${name}.png`)));
    expect(occlusion.width).toBe(64);
    expect(picture.at(0, 0)).toEqual(BACKGROUND);
    expect(picture.at()).not.toEqual(BACKGROUND);
    expect(JSON.parse(await drydock('info out/corvette.glb --json')).materials[0].maps).toHaveProperty('ao');
  });

  test('given a model, it starts the browser on it with no word of Electron', async () => {
    const folder = tempFolder({ 'xdg-open': '#!/bin/sh\necho "$1" > "$0.url"\n' });
    await run(folder, ['chmod', '+x', 'xdg-open']);
    const child = spawn(command, ['shape:cube'], {
      env: { ...env, PATH: `${folder}:${process.env.PATH}` },
    });
    onTestFinished(() => void child.kill());
    const stderr = text(child.stderr);
    const [url] = await once(createInterface(child.stdout), 'line');
    await expect.poll(() => readFileSync(`${folder}/xdg-open.url`, 'utf8')).toBe(`${url}\n`);
    expect(await (await fetch(url)).text()).toContain('<title>Drydock');
    child.kill();
    expect(await stderr).not.toMatch(/electron/i);
  });

  test('it passes its self-test', async () => {
    expect(await run(top, [command, '--self-test'], env)).toMatch(/see the reload[^]*passed/);
  });
});

test('the self-test names a damaged file of the installation', async () => {
  const { command, home } = INSTALLS['a git URL'];
  truncateSync(`${home}/assets/models/corvette/corvette_n.png`, 1000);
  await expect(run(top, [command, '--self-test'], env)).rejects.toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/failed to open the sample ship: .*corvette_n\.png/),
  });
});
