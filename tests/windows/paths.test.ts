import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import type { FolderView } from '../../core/commands.ts';
import { squareAse, texturedSquareAse } from '../support/ase.ts';
import { drydock } from '../support/cli.ts';
import { writeFiles } from '../support/files.ts';
import { solidPng } from '../support/pictures.ts';
import { contentsOf, machineWith } from '../workspace/faulty.ts';
import { startWatching } from './programs.ts';
import { newDrive, newShare, VOLUMES, WINDOWS } from './volumes.ts';

const SHIP = { 'ship.ase': texturedSquareAse('C:\\old\\HULL.tga'), 'hull.png': solidPng(200, 100, 50) };
const TRIANGLE = 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n';

const infoOf = async (args: string[], cwd?: string) =>
  JSON.parse((await drydock(['info', ...args, '--json'], cwd)).stdout);
const mapsOf = async (args: string[], cwd?: string) => (await infoOf(args, cwd)).materials?.[0].maps;

describe.each(VOLUMES)('on %s', (_, newVolume) => {
  test('a model is read with its recipe and maps, and is written where the flags say', async () => {
    const { typed, root, folder } = newVolume({
      ...SHIP,
      'maps/shine.png': solidPng(9, 9, 9),
      'ship.ase.drydock.json': '{"version": 1, "settings": {"scale": 3}}',
    });
    const flags = ['--root', typed, '--map', `specular=${typed}maps\\shine.png`, '--ao', '--size', '16'];
    for (const output of ['ship.bin', 'out\\deep\\ship.glb']) {
      const run = await drydock(['convert', `${typed}ship.ase`, '-o', typed + output, ...flags]);
      expect(run).toMatchObject({ status: 0, stderr: expect.not.stringMatching(/warning|error/) });
    }
    expect(readdirSync(`${folder}/out/deep`)).toEqual(['ship.glb']);
    expect(existsSync(`${WINDOWS}/drive_c/nas`) || existsSync('/nas')).toBe(false);
    expect(await infoOf([`${typed}ship.bin`])).toMatchObject({
      bounds: { max: [3, 3, 0] },
      materials: [
        {
          maps: {
            diffuse: { asked: 'hull.png', found: `${root}hull.png` },
            specular: { asked: 'maps/shine.png', found: `${root}maps/shine.png` },
            ao: { found: `${root}ship.ao.png` },
          },
        },
      ],
    });
  });

  test('--watch mirrors the whole of it, and follows saves and new folders', async () => {
    const { typed, folder } = newVolume({ 'rock.obj': TRIANGLE });
    const { says } = await startWatching([typed, '-o', `${typed}out`]);
    const before = readFileSync(`${folder}/out/rock.bin`);
    writeFiles(folder, { 'rock.obj': `${TRIANGLE}f 3 2 1\n`, 'new/moon.obj': TRIANGLE });
    await says('moon.bin');
    await expect.poll(() => readFileSync(`${folder}/out/rock.bin`)).not.toEqual(before);
    expect(Object.keys(contentsOf(`${folder}/out`))).toEqual(['new/moon.bin', 'rock.bin']);
  });

  test('the window picks, reloads, saves a recipe that can move, and exports', async () => {
    const { typed, root, folder } = newVolume({ ...SHIP, 'deep/rock.obj': TRIANGLE });
    const { url, pick, set, send, stateWhen } = await machineWith({}).open('shape:cube');
    const list = async (path: string) => {
      const response = await fetch(`${url}picker`, {
        method: 'POST',
        body: JSON.stringify({ destination: 'open', path }),
      });
      return (await response.json()) as FolderView;
    };
    const top = await list(`"${typed}ship.ase"`);
    expect([top.folder.replace(/\/?$/, '/'), top.name, top.problem]).toEqual([root, 'ship.ase', undefined]);
    expect(top.entries.map(({ name }) => name)).toEqual(['deep', 'ship.ase']);
    expect((await list(`${typed}deep\\..\\..`)).folder).toBe(top.folder);

    await pick('open', `${root}ship.ase`);
    await stateWhen(({ model }) => model?.materials[0].maps.diffuse?.found === `${root}hull.png`);
    writeFiles(folder, { 'ship.ase': SHIP['ship.ase'].replace('"hull"', '"deck"') });
    await stateWhen(({ model }) => model?.materials[0].name === 'deck');
    await set({ scale: 2 });
    await send({ type: 'export' });
    await stateWhen(({ notice }) => notice?.startsWith('Exported ship.bin'));
    await send({ type: 'save' });
    await expect.poll(() => readdirSync(folder)).toContain('ship.ase.drydock.json');
    const recipe = readFileSync(`${folder}/ship.ase.drydock.json`, 'utf8');
    expect(JSON.parse(recipe).settings).toMatchObject({ scale: 2 });
    expect(recipe).not.toContain(root);
    expect((await infoOf([`${typed}ship.bin`])).bounds.max).toEqual([2, 2, 0]);
  });
});

test('a map on another volume is embedded, since no relative path leads there', async () => {
  const [share, drive] = [newShare(SHIP), newDrive()];
  expect((await drydock(['convert', `${share.typed}ship.ase`, '-o', `${drive.typed}ship.bin`])).status).toBe(0);
  expect(await mapsOf([`${drive.typed}ship.bin`])).toMatchObject({ diffuse: { embedded: true } });
});

test('a path may be relative to a drive or to its root, or have the prefix of a long one', async () => {
  const { typed, root, folder } = newDrive({ 'art/ship.ase': SHIP['ship.ase'], 'art/hull.png': SHIP['hull.png'] });
  for (const path of [`${typed.slice(0, 2)}ship.ase`, '\\art\\ship.ase', `\\\\?\\${typed}art\\ship.ase`])
    expect([path, await mapsOf([path], `${folder}/art`)]).toMatchObject([
      path,
      { diffuse: { found: `${root}art/hull.png` } },
    ]);
});

test('a path may be longer than 260 characters', async () => {
  const deep = 'a folder with a long name/'.repeat(12);
  const { typed, folder } = newDrive({ [`${deep}ship.ase`]: SHIP['ship.ase'], [`${deep}hull.png`]: SHIP['hull.png'] });
  const run = await drydock(['convert', `${typed}${deep}ship.ase`, '-o', `${typed}${deep}out\\ship.glb`]);
  expect([run.status, run.stderr, readdirSync(`${folder}/${deep}out`)]).toEqual([0, '', ['ship.glb']]);
});

test('an input is not overwritten under another letter case, even by force', async () => {
  const { typed, folder } = newDrive({ 'art/ship.ase': squareAse() });
  await drydock(['convert', `${typed}art\\ship.ase`, '-o', `${typed}art\\ship.glb`]);
  const before = contentsOf(folder);
  const line = ['convert', `${typed}art\\ship.glb`, '-o', `${typed.toLowerCase()}ART\\Ship.GLB`, '--scale', '2'];
  expect(await drydock([...line, '--force'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('overwrite'),
  });
  expect(contentsOf(folder)).toEqual(before);
});

test('a folder is the same one in another letter case', async () => {
  const { typed, folder } = newDrive({ 'art/ship.ase': SHIP['ship.ase'], 'art/hull.png': SHIP['hull.png'] });
  const line = ['convert', `${typed}art`, '-o', `${typed.toLowerCase()}ART\\out`, '--root', `${typed}Art`];
  expect((await drydock(line)).stderr).toMatch(/^(Converting.*\n)*1 model: 1 converted/);
  expect((await drydock(line)).stderr).toContain('1 model: 0 converted, 1 up to date');
  expect(await mapsOf(['out\\ship.bin'], `${folder}/art`)).toMatchObject({ diffuse: { asked: '../hull.png' } });
});

test.each([
  // This is what a program gets for `"my build\"`.
  ['convert ship.ase -o build"', 'leave out the backslash before a closing quote'],
  ['convert ship.ase -o ship.ase:old.bin', 'Windows allows no : in a name'],
  ['convert ship.ase -o build.\\ship.bin', 'ends in a dot or a space'],
  ['info *.ase', 'Windows allows no * in a name'],
  ['check art"', 'Windows allows no " in a name'],
])('%s is refused for its name', async (line, reason) => {
  const { folder } = newDrive({ 'ship.ase': squareAse() });
  expect(await drydock(line.split(' '), folder)).toMatchObject({ status: 1, stderr: expect.stringContaining(reason) });
  expect(readdirSync(folder)).toEqual(['ship.ase']);
});

test('a depfile names its target as it was typed, with its drive', async () => {
  const [{ typed, folder }, share] = [newDrive(), newShare({ 'a b.ase': squareAse() })];
  await drydock(['convert', `${share.typed}a b.ase`, '-o', `${typed}out\\a.bin`, '--depfile', `${typed}a.d`]);
  const source = `${share.root}a\\ b.ase`;
  expect(readFileSync(`${folder}/a.d`, 'utf8')).toBe(`${typed}out\\a.bin: \\\n  ${source}\n${source}:\n`);
});
