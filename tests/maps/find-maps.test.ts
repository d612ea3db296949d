import { symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parseMapChoice } from '../../core/maps/map-choice.ts';
import { findSkyboxFaces } from '../../core/maps/skybox.ts';
import { mapsOf } from '../../core/model/material.ts';
import { DiskFiles } from '../../pipeline/files/disk-files.ts';
import { openModel } from '../../pipeline/open/open-model.ts';
import { texturedSquareAse } from '../support/ase.ts';
import { memoryFiles, openInMemory, tempFolder } from '../support/files.ts';

const MODEL = '/home/artist/game/models/ships/ship.ase';
const GAME = '/home/artist/game';

const open = (asked: string, images: string[], root?: string) =>
  openInMemory({ [MODEL]: texturedSquareAse(asked), ...Object.fromEntries(images.map((path) => [path, ''])) }, root);
const find = async (...args: Parameters<typeof open>) => (await open(...args)).model.materials[0].maps.diffuse?.found;

describe('a stored path', () => {
  test.each([
    ['C:\\Users\\me\\maps\\hull.tga', 'models/ships/hull.tga'],
    ['..\\shared\\hull.tga', 'models/shared/hull.tga'],
    ['textures/ships/hull.tga', 'textures/ships/hull.tga'],
    ['textures/ships/hull', 'textures/ships/hull.png'],
    ['//base/textures/ships/hull', 'textures/ships/hull.tga'],
    ['\\\\server\\art\\hull.tga', 'models/ships/hull.tga'],
    ['TEXTURES\\Ships\\HULL.TGA', 'textures/ships/hull.tga'],
    ['hull.jpg', 'models/ships/hull.bmp'],
    ['hull.tga', 'models/ships/hull_d.png'],
    ['hull.tga', 'models/ships/Textures/hull.tga'],
    ['D:\\old\\Rumpf grün.tga', 'models/ships/rumpf gru\u0308n.tga'],
    ['gr\uFFFDn.tga', 'models/ships/grün.tga'],
  ])('%s finds %s', async (asked, file) => {
    expect(await find(asked, [`${GAME}/${file}`])).toBe(`${GAME}/${file}`);
  });

  test('prefers the folders that it names to a namesake beside the model', async () => {
    const named = `${GAME}/textures/red/hull.tga`;
    expect(await find('textures/red/hull.tga', [`${GAME}/models/ships/hull.tga`, named])).toBe(named);
  });

  test('is a warning with its line when nothing answers', async () => {
    const { diagnostics } = await open('gone.tga', []);
    expect(diagnostics).toMatchObject([
      { severity: 'warning', file: MODEL, line: 6, message: expect.stringContaining('gone.tga') },
    ]);
  });

  test('takes neither of two files that differ only in case, and says so', async () => {
    const { diagnostics } = await open('hull.tga', [`${GAME}/models/ships/Hull.tga`, `${GAME}/models/ships/HULL.tga`]);
    expect(diagnostics[0].message).toMatch(/could be .*HULL.tga or .*Hull.tga/);
  });
});

describe('the asset root', () => {
  test.each(['../../../secret.png', '/home/artist/secret.png'])('%s does not reach the home folder', async (path) => {
    const files = memoryFiles({ [MODEL]: texturedSquareAse(path), '/home/artist/secret.png': '' });
    const { model } = await openModel({ origin: 'disk', path: MODEL, choices: [] }, files);
    expect(model.materials[0].maps.diffuse?.found).toBeNull();
    expect(files.listed.filter((folder) => !folder.startsWith(GAME))).toEqual([]);
  });

  test('a given root widens the search, or narrows it', async () => {
    const far = `${GAME}/art/skins/hull.tga`;
    expect(await find('hull.tga', [far])).toBeNull();
    expect(await find('hull.tga', [far], GAME)).toBe(far);
    expect(await find('art/skins/hull.tga', [far], `${GAME}/models`)).toBeNull();
  });

  test('a link that leaves it is not followed', async () => {
    const folder = tempFolder({ 'game/ship.ase': texturedSquareAse('hull.png'), 'private/photo.png': '' });
    symlinkSync(`${folder}/private/photo.png`, `${folder}/game/hull.png`);
    const { diagnostics } = await openModel(
      { origin: 'disk', path: `${folder}/game/ship.ase`, choices: [] },
      new DiskFiles(),
    );
    expect(diagnostics[0].message).toContain('is a link that leaves');
  });
});

test('maps beside the diffuse fill their slots', async () => {
  const names = ['hull.tga', 'hull_misc.png', 'Hull_AO.bmp', 'hull_normal.tga', 'hull_s.jpg', 'hull_2.tga'];
  const { model } = await open(
    'hull.tga',
    names.map((name) => `${GAME}/models/ships/${name}`),
  );
  expect(mapsOf(model.materials[0]).map(([slot, map]) => `${slot} ${map.asked}`)).toEqual([
    'diffuse hull.tga',
    'misc hull_misc.png',
    'ao Hull_AO.bmp',
    'normal hull_normal.tga',
    'specular hull_s.jpg',
  ]);
});

test('a map choice may hold colons on both sides', () => {
  expect(parseMapChoice('ns:hull:Normal=C:\\a=b.png')).toEqual({
    material: 'ns:hull',
    slot: 'normal',
    file: 'C:\\a=b.png',
  });
  expect(parseMapChoice('gloss=a.png')).toBeUndefined();
});

test('any one face gives the whole skybox, or the names that it lacks', () => {
  const faces = [0, 1, 2, 3, 4, 5].map((side) => `/sky/${side === 2 ? 'SKY0' : 'Sky0'}_${side}.tga`);
  const filesOf = (paths: string[]) => memoryFiles(Object.fromEntries(paths.map((path) => [path, ''])));
  expect(findSkyboxFaces(faces[3], filesOf(faces))).toEqual(faces);
  expect(() => findSkyboxFaces(faces[0], filesOf(faces.slice(0, 5)))).toThrow('lacks Sky0_5');
});

test('an image from another folder that stands in for an unreadable one is pointed out', async () => {
  const warningsWith = async (readable: string) =>
    (await open('hull.pcx', [`${GAME}/models/ships/hull.pcx`, readable])).diagnostics.map(({ message }) => message);
  expect(await warningsWith(`${GAME}/hull.png`)).toEqual([
    `hull.pcx cannot be read, so ${GAME}/hull.png is shown in its place`,
  ]);
  expect(await warningsWith(`${GAME}/models/ships/hull.png`)).toEqual([]);
});
