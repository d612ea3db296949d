import { spawn } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, truncateSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { devDependencies } from '../../package.json';
import { EXAMPLES } from '../library/consumer.ts';
import { DRAW, openPlainPage, type Drawn } from '../library/plain-page.ts';
import { launchChromium } from '../support/chromium.ts';
import { tempFolder, writeFiles } from '../support/files.ts';
import { BACKGROUND, readPicture } from '../support/pictures.ts';
import { copyCheckout, LEFTOVERS, run, useFolder, USER_ENV } from './checkout.ts';

const top = useFolder();
const checkout = `${top}/checkout`;
/** A project that uses the library. */
const site = `${top}/site`;
const gitUrl = `git+${pathToFileURL(checkout).href}`;

const ALLOW_GIT = '--allow-git=all';

const INSTALLS = {
  'npm pack': { command: `${top}/global/bin/drydock`, home: `${top}/global/lib/node_modules/drydock` },
  'a git URL': { command: `${top}/game/node_modules/.bin/drydock`, home: `${top}/game/node_modules/drydock` },
};

let firstScreen: string;

/** The lines of the README, with stderr among stdout as in a terminal. */
async function installCheckout() {
  firstScreen = await run(checkout, ['sh', '-c', 'npm ci 2>&1']);
  await run(checkout, ['npm', 'link'], { npm_config_prefix: `${top}/linked` });
}

async function installFromPack() {
  const name = (await run(top, ['npm', 'pack', ALLOW_GIT, gitUrl])).trim().split('\n').at(-1)!;
  await run(top, ['npm', 'install', '--global', '--prefix', `${top}/global`, name]);
  writeFiles(site, { 'package.json': '{ "type": "module" }' });
  const peers = (['three', '@types/three'] as const).map((peer) => `${peer}@${devDependencies[peer]}`);
  await run(site, ['npm', 'install', `${top}/${name}`, ...peers]);
}

async function installFromGit() {
  writeFiles(top, { 'game/package.json': '{}', 'game/.npmrc': 'allow-git=root\n' });
  await run(`${top}/game`, ['npm', 'install', '--save-dev', gitUrl]);
}

/** Starts a window where there is no display, checks that the browser was sent to it, and gives its stderr. */
async function openInBrowser(cwd: string, [program, ...args]: string[]) {
  const folder = tempFolder({ 'xdg-open': '#!/bin/sh\necho "$1" > "$0.url"\n' });
  await run(folder, ['chmod', '+x', 'xdg-open']);
  const { DRYDOCK_DATA, XDG_CACHE_HOME, HOME, PATH } = USER_ENV;
  const env = { DRYDOCK_DATA, XDG_CACHE_HOME, HOME, PATH: `${folder}:${PATH}` };
  // In a group of its own, which is stopped as by Ctrl+C.
  const child = spawn(program, args, { cwd, env, detached: true });
  const stderr = text(child.stderr);
  try {
    let url = '';
    for await (url of createInterface(child.stdout)) if (url.startsWith('http')) break;
    await expect.poll(() => readFileSync(`${folder}/xdg-open.url`, 'utf8')).toBe(`${url}\n`);
    expect(await (await fetch(url)).text()).toContain('<title>Drydock');
  } finally {
    process.kill(-child.pid!, 'SIGINT');
  }
  return stderr;
}

beforeAll(async () => {
  await copyCheckout(checkout);
  await Promise.all([installCheckout(), installFromPack(), installFromGit()]);
});

describe('in a checkout', () => {
  test('npm ci warns of nothing, and fits on a screen', () => {
    expect(firstScreen).not.toMatch(/warn/i);
    expect(firstScreen.split('\n').length, firstScreen).toBeLessThan(30);
  });

  test('npm start opens the window', async () => {
    expect(await openInBrowser(checkout, ['npm', 'start'])).toContain('no display for Electron');
  });

  test('npm link gives the command', async () => {
    expect(await run(top, [`${top}/linked/bin/drydock`, 'info', 'shape:cube'])).toContain('12');
  });
});

test('the package holds the build and the samples, and nothing left over', async () => {
  const report = await run(checkout, ['npm', 'pack', '--json', '--dry-run', '--ignore-scripts']);
  // A list in npm 11, and by name in npm 12.
  const [packed] = Object.values<{ size: number; files: { path: string }[] }>(JSON.parse(report));
  const paths = packed.files.map(({ path }) => path);
  expect(paths.filter((path) => !/^(dist|assets)\//.test(path))).toEqual(['LICENSE', 'README.md', 'package.json']);
  expect(
    paths.filter((path) => path in LEFTOVERS || /(?<!\.d)\.ts$|\.(map|icns|ico)$|^dist\/text-kernel/.test(path)),
  ).toEqual([]);
  expect(paths).toContain('assets/models/corvette/corvette.ase.drydock.json');
  expect(paths).toContain('assets/models/slot-machine/slot-machine.obj.drydock.json');
  expect(paths).toEqual(expect.arrayContaining(['dist/licences.md', 'dist/page/licences.md']));
  expect(paths).toEqual(
    expect.arrayContaining(['drydock', 'recipe'].map((name) => `dist/schemas/${name}.schema.json`)),
  );
  expect(packed.size).toBeLessThan(10e6);
});

test('a global install that npm 11 gives no build tools says what to do', async () => {
  await expect(
    run(top, ['node', `${checkout}/scripts/before-build.js`], { npm_config_global: 'true' }),
  ).rejects.toThrow(`npm pack ${ALLOW_GIT} URL`);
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
    const drydock = (line: string) => run(folder, [command, ...line.split(' ')]);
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
    expect(await openInBrowser(top, [command, 'shape:cube'])).not.toMatch(/electron/i);
  });

  test('it passes its self-test', async () => {
    expect(await run(top, [command, '--self-test'])).toMatch(/see the reload[^]*passed/);
  });
});

describe('the library, from the packed package', () => {
  test('all three modules load in Node, and a plain three.js page draws the .bin that it converts', async () => {
    cpSync(`${site}/node_modules/drydock/assets/models/corvette`, `${site}/art`, { recursive: true });
    const script = `import { readFileSync } from 'node:fs';
      import { readBin } from 'drydock';
      import { convert, open } from 'drydock/node';
      import { BinLoader } from 'drydock/three';
      await convert('art/corvette.ase', 'ship.bin', { ao: true, size: 64, signal: new AbortController().signal });
      const { triangles } = await open('art/corvette.ase');
      console.log(readBin(readFileSync('ship.bin')).mesh.indices.length / triangles, typeof BinLoader);`;
    writeFiles(site, { 'build.js': script, 'draw.js': DRAW });
    expect(await run(site, ['node', 'build.js'])).toBe('3 function\n');

    const browser = await launchChromium();
    onTestFinished(() => browser.close());
    const { page, said } = await openPlainPage(browser, site);
    async function greenPixels(primary: number[]) {
      const call = `import('/draw.js').then(({ draw }) => draw('ship.bin', { paint: { primary: [${primary.join()}] } }))`;
      const { data } = readPicture(Buffer.from((await page.evaluate<Drawn>(call)).png, 'base64'));
      return data.filter((green, at) => at % 4 === 1 && green > 40 + Math.max(data[at - 1], data[at + 1])).length;
    }
    expect(await greenPixels([255, 0, 0])).toBe(0);
    expect(await greenPixels([0, 255, 0])).toBeGreaterThan(20);
    expect(said).toEqual([]);
  });

  test.each([
    ['nodenext', 'nodenext'],
    ['preserve', 'bundler'],
  ])(
    "the manual's examples pass a strict compiler, with modules as %s, and a slip does not",
    async (module, moduleResolution) => {
      const strictest = {
        strict: true,
        exactOptionalPropertyTypes: true,
        verbatimModuleSyntax: true,
        skipLibCheck: false,
      };
      const compilerOptions = { ...strictest, module, moduleResolution, target: 'es2022', types: [], noEmit: true };
      writeFiles(site, {
        'tsconfig.json': JSON.stringify({ compilerOptions, include: ['*.ts'] }),
        // The project has no types for Node, since ours must need none.
        'node.d.ts': "declare module 'node:fs/promises';",
        ...Object.fromEntries(EXAMPLES.map((code, at) => [`example-${at}.ts`, code])),
        'slips.ts': `import type { Model } from 'drydock';
        import { convert, open } from 'drydock/node';
        export const model: Model = (await open('a.ase')).model;
        // @ts-expect-error
        await convert('a.ase', 'a.bin', { size: '512' });`,
      });
      const printed = run(site, [`${checkout}/node_modules/.bin/tsc`]).catch(
        ({ stdout }: { stdout: string }) => stdout || 'failed',
      );
      expect(await printed).toBe('');
    },
  );
});

test('the self-test names a damaged file of the installation', async () => {
  const { command, home } = INSTALLS['a git URL'];
  truncateSync(`${home}/assets/models/corvette/corvette_n.png`, 1000);
  await expect(run(top, [command, '--self-test'])).rejects.toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/failed to open the sample ship: .*corvette_n\.png/),
  });
});
