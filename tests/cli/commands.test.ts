import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { hasIntactMark } from '../../pipeline/files/marks.ts';
import manifest from '../../package.json' with { type: 'json' };
import { aseMap, SQUARE, squareAse, texturedSquareAse } from '../support/ase.ts';
import { CLI, drydock } from '../support/cli.ts';
import { tempFolder, writeFiles } from '../support/files.ts';
import { expectColour, readPicture, solidPng } from '../support/pictures.ts';

const SHIP = { 'ship.ase': texturedSquareAse('C:\\art\\HULL.tga'), 'hull.png': solidPng(200, 100, 50) };
const BROKEN = squareAse().replace('C: 3', 'C: 9');
const infoOf = async (file: string, folder: string) =>
  JSON.parse((await drydock(['info', file, '--json'], folder)).stdout);

test('the built command runs by itself', () => {
  expect(execFileSync(CLI, ['--version'], { encoding: 'utf8' }).trim()).toBe(manifest.version);
});

test.each(['view', 'info', 'convert', 'bake', 'render', 'check'])('%s has --help and --version', async (command) => {
  expect(await drydock([command, '--help'])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining(`drydock ${command}`),
  });
  expect(await drydock([command, '--version'])).toMatchObject({ status: 0, stdout: `${manifest.version}\n` });
});

test.each([
  'info',
  'covert',
  'convert ship.ase',
  'convert ship.ase -o ship.txt',
  'convert ship.ase -o ship.bin --rays 8',
  'bake ship.ase -o ao.png --size 16385',
  'bake ship.ase -o ao.png --max-distance far',
  'render ship.ase -o a.png --primary 1,2',
  'render ship.ase -o a.png --view shiny',
  'render ship.ase -o a.png --turntable 4',
  'render ship.ase -o a.png --map gloss=hull.png',
])('"%s" is wrong usage', async (line) => {
  const folder = tempFolder(SHIP);
  expect(await drydock(line.split(' '), folder)).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining('error'),
  });
  expect(readdirSync(folder)).toHaveLength(2);
});

describe('info', () => {
  test('prints the documented JSON', async () => {
    const folder = tempFolder(SHIP);
    expect(await infoOf('ship.ase', folder)).toEqual({
      format: 'ase',
      triangles: 2,
      vertices: 4,
      objects: 1,
      bounds: { min: [-1, -1, 0], max: [1, 1, 0] },
      materials: [
        { name: 'hull', maps: { diffuse: { asked: 'C:\\art\\HULL.tga', found: `${folder}/hull.png`, uv: 0 } } },
      ],
      diagnostics: [],
    });
  });

  test('a missing map is a warning, and a bad index an error with its line', async () => {
    const folder = tempFolder({ 'ship.ase': SHIP['ship.ase'], 'broken.ase': BROKEN });
    expect(await drydock(['info', 'ship.ase'], folder)).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/^ship.ase:6:1: warning/),
    });
    expect(await drydock(['info', 'broken.ase'], folder)).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^broken.ase:21:\d+: error/),
    });
  });

  test('a name cannot send codes to the terminal', async () => {
    const folder = tempFolder({ 'a.ase': squareAse().replace('hull', '\x1b[2J') });
    expect((await drydock(['info', 'a.ase'], folder)).stdout).toContain('"\uFFFD[2J"');
  });
});

describe('convert', () => {
  test('gives the same bytes each time, and a .bin that finds its maps', async () => {
    const folder = tempFolder(SHIP);
    for (const name of ['a', 'b']) await drydock(['convert', 'ship.ase', '-o', `build/${name}.bin`], folder);
    expect(readFileSync(`${folder}/build/a.bin`)).toEqual(readFileSync(`${folder}/build/b.bin`));
    expect(await infoOf('build/a.bin', folder)).toMatchObject({
      triangles: 2,
      materials: [{ maps: { diffuse: { asked: '../hull.png', found: `${folder}/hull.png` } } }],
    });
  });

  test("--ao writes NAME.ao.png and leaves the artist's own map alone", async () => {
    const folder = tempFolder({ ...SHIP, 'hull_ao.png': solidPng(9, 9, 9) });
    await drydock(['convert', 'ship.ase', '-o', 'hull.bin', '--ao', '--size', '16'], folder);
    expect((await infoOf('hull.bin', folder)).materials[0].maps.ao.found).toBe(`${folder}/hull.ao.png`);
    // The bake is white, and the darker of the two is kept.
    expect(readPicture(readFileSync(`${folder}/hull.ao.png`)).at()).toEqual([9]);
    expect(readPicture(readFileSync(`${folder}/hull_ao.png`)).at()).toEqual([9, 9, 9]);
  });

  test('--embed makes a .bin that draws without its maps', async () => {
    const folder = tempFolder(SHIP);
    await drydock(['convert', 'ship.ase', '-o', 'ship.bin', '--embed'], folder);
    rmSync(`${folder}/hull.png`);
    await drydock(['render', 'ship.bin', '-o', 'out.png', '--view', 'diffuse', '--size', '32x32'], folder);
    expectColour(readPicture(readFileSync(`${folder}/out.png`)).at(), [200, 100, 50]);
  });

  test('goes on past a bad file, whose old output stays', async () => {
    const folder = tempFolder({ ...SHIP, 'broken.ase': BROKEN, 'out/broken.bin': 'old' });
    expect((await drydock(['convert', 'broken.ase', 'ship.ase', '-o', 'out', '--to', 'bin'], folder)).status).toBe(1);
    expect(readdirSync(`${folder}/out`)).toEqual(['broken.bin', 'ship.bin']);
    expect(readFileSync(`${folder}/out/broken.bin`, 'utf8')).toBe('old');
  });
});

describe('bake', () => {
  test('takes saved settings, which flags overrule', async () => {
    const folder = tempFolder(SHIP);
    writeFiles(folder, { 'ship.ase.drydock.json': '{"version": 1, "settings": {"size": 24}}' });
    await drydock(['bake', 'ship.ase', '-o', 'saved.png'], folder);
    await drydock(
      ['bake', 'ship.ase', '-o', 'flag.png', '--size', '8', '--raw', '--threads', '1', '--device', 'cpu'],
      folder,
    );
    expect(['saved', 'flag'].map((name) => readPicture(readFileSync(`${folder}/${name}.png`)).width)).toEqual([24, 8]);
  });

  test('writes nothing for tiled UVs, and says why', async () => {
    const folder = tempFolder({ 'a.ase': squareAse('', { uvs: SQUARE.uvs!.map(([u, v]) => [4 * u, 4 * v]) }) });
    expect(await drydock(['bake', 'a.ase', '-o', 'ao.png'], folder)).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/tiled.*convert --ao/),
    });
    expect(existsSync(`${folder}/ao.png`)).toBe(false);
  });
});

describe('render', () => {
  test('draws several models into a folder, and goes on past a bad one', async () => {
    const folder = tempFolder({ ...SHIP, 'broken.ase': BROKEN });
    const line =
      'render ship.ase broken.ase shape:cube -o shots --size 40x30 --camera front --view misc --map misc=hull.png';
    expect((await drydock(line.split(' '), folder)).status).toBe(1);
    expect(readdirSync(`${folder}/shots`)).toEqual(['cube.png', 'ship.png']);
    const picture = readPicture(readFileSync(`${folder}/shots/cube.png`));
    expect([picture.width, picture.height, ...picture.at()]).toEqual([40, 30, 200, 100, 50]);
  });

  test('does not overwrite a map that has the name of the model', async () => {
    const folder = tempFolder({ 'hull.ase': SHIP['ship.ase'], 'hull.png': SHIP['hull.png'] });
    expect(await drydock(['render', 'hull.ase', '-o', '.'], folder)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('overwrite'),
    });
    expect(readPicture(readFileSync(`${folder}/hull.png`)).width).toBe(4);
  });

  test('writes a turntable as marked frames, all or none, or as a WebP that loops', async () => {
    const folder = tempFolder({ 'shots/sphere.003.png': 'mine', 'shots/cube.005.png': 'older' });
    const run = (line: string) =>
      drydock(`render ${line} --turntable 4 --size 32 --view normals --orbit 90,0`.split(' '), folder);
    const sides = [
      [255, 128, 128],
      [128, 128, 0],
      [0, 128, 128],
      [128, 128, 255],
    ];
    const { status, stderr } = await run('shape:cube shape:sphere -o shots');
    expect(status).toBe(1);
    expect(stderr).toMatch(/cube\.005\.png.*left alone.*sphere\.003\.png.*--force/s);
    expect(readdirSync(`${folder}/shots`).filter((name) => name.startsWith('sphere'))).toEqual(['sphere.003.png']);
    const frames = [1, 2, 3, 4].map((frame) => readFileSync(`${folder}/shots/cube.00${frame}.png`));
    for (const [at, png] of frames.entries()) {
      expect(hasIntactMark(png)).toBe(true);
      expectColour(readPicture(png).at(), sides[at]);
      expect(readPicture(png).covered()).toEqual(readPicture(frames[0]).covered());
    }

    expect((await run('shape:cube -o a.webp --transparent')).status).toBe(0);
    const webp = sharp(readFileSync(`${folder}/a.webp`), { animated: true });
    expect(await webp.metadata()).toMatchObject({ pages: 4, pageHeight: 32, loop: 0, delay: [1000, 1000, 1000, 1000] });
    const pixels = await webp.raw().toBuffer();
    const pixel = (x: number, y: number) => [...pixels.subarray(4 * (32 * y + x)).subarray(0, 4)];
    for (const [at, side] of sides.entries()) expectColour(pixel(16, 32 * at + 16), [...side, 255], 6);
    expect(pixel(0, 32)[3]).toBe(0);
  });

  test('says so when there is no browser', async () => {
    const run = await drydock(['render', 'shape:cube', '-o', 'a.png'], tempFolder(), { CHROME_PATH: '/no/chrome' });
    expect(run).toMatchObject({ status: 1, stderr: expect.stringContaining('needs Chrome or Chromium') });
  });
});

test('check reports each model and image of a folder', async () => {
  const folder = tempFolder({
    ...SHIP,
    'bad.png': 'text',
    'uses-bad.ase': squareAse(aseMap('MAP_BUMP', 'bad.png')),
    'other.bin': 'x',
  });
  const { status, stdout } = await drydock(['check', '.', '--json'], folder);
  const problem = [
    {
      severity: 'error',
      rule: 'unreadable-image',
      file: `${folder}/bad.png`,
      message: expect.stringContaining('not an image'),
    },
  ];
  expect(status).toBe(1);
  expect(JSON.parse(stdout)).toEqual([
    { file: `${folder}/bad.png`, ok: false, diagnostics: problem },
    { file: `${folder}/hull.png`, ok: true, diagnostics: [] },
    { file: `${folder}/ship.ase`, ok: true, diagnostics: [] },
    { file: `${folder}/uses-bad.ase`, ok: false, diagnostics: problem },
  ]);
});
