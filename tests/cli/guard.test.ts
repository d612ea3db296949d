import { spawn } from 'node:child_process';
import { existsSync, linkSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { convertAll } from '../../pipeline/convert/convert-all.ts';
import { Ledger } from '../../pipeline/convert/ledger.ts';
import { planJobs } from '../../pipeline/convert/plan-jobs.ts';
import { flatEffect } from '../effects/flat-effect.ts';
import { CLI, drydock, REPOSITORY } from '../support/cli.ts';
import { tempFolder, writeFiles, type Contents } from '../support/files.ts';
import { solidPng } from '../support/pictures.ts';
import { NODE } from '../support/system.ts';
import { contentsOf } from '../workspace/faulty.ts';

const [INPUT, FOREIGN] = ['the output would overwrite this input', 'Drydock did not write this file.*--force'];
const MAP = solidPng(1, 2, 3);
const TRIANGLE = 'v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nusemtl m\nf 1/1 2/2 3/3\n';
const BUILD = `effect build ${REPOSITORY}/assets/effects/transparency.effect -o a.beffect --data out`;

/** An OBJ with its library. */
const model = (stem: string, maps = '') => ({
  [`${stem}.obj`]: `mtllib ${stem.split('/').at(-1)}.mtl\n${TRIANGLE}`,
  [`${stem}.mtl`]: `newmtl m\n${maps}`,
});
const CAR = { ...model('car', 'map_Kd car.png'), 'car.png': MAP };

function project(contents: Contents) {
  const folder = tempFolder(contents);
  const run = (line: string) => drydock(line.split(' '), folder, { XDG_CACHE_HOME: tempFolder() });
  const read = (name: string) => readFileSync(`${folder}/${name}`);
  return {
    folder,
    read,
    async succeeds(line: string) {
      const { status, stderr, stdout } = await run(line);
      expect(status, stderr).toBe(0);
      return stdout.trim().split('\n');
    },
    async refuses(line: string, name: string, reason: string) {
      const before = read(name);
      expect(await run(line)).toMatchObject({ status: 1, stderr: expect.stringMatching(`${name}: error: ${reason}`) });
      expect(read(name)).toEqual(before);
    },
  };
}

describe('a name that Drydock chose', () => {
  test.each([
    ['convert art -o game', 'game/car.bin'],
    ['convert art -o game --to glb', 'game/car.glb'],
    ['convert art -o game --ao --size 16', 'game/car.ao.png'],
    ['convert art/car.obj -o game/car.bin --ao --size 16', 'game/car.ao.png'],
    ['render art/car.obj -o game --size 8x8', 'game/car.png'],
    ['effect export glow.frag -o .', 'glow.js'],
    ['effect slot-palette -o game', 'game/slot-machine.aco'],
  ])("%s spares someone's %s and writes nothing, unless forced", async (line, name) => {
    const glow = 'void main() { gl_FragColor = vec4(1.0); }';
    const { folder, read, refuses, succeeds } = project({
      ...model('art/car'),
      'glow.frag': glow,
      'glow.vert': 'void main() { gl_Position = vec4(1.0); }',
      [name]: 'mine',
    });
    const before = contentsOf(folder);
    await refuses(line, name, FOREIGN);
    expect(contentsOf(folder)).toEqual(before);
    await succeeds(`${line} --force`);
    expect(read(name).toString()).not.toBe('mine');
  });

  test.each([
    ['convert car.obj -o out', '--scale 2'],
    ['convert car.obj -o out --to glb', '--map normal=car.png'],
    ['convert car.obj -o out --ao --size 16 --optimize-textures', '--size 32 --map specular=grey.png'],
    ['render car.obj -o out --size 8x8', '--size 16x16'],
    ['effect export flat.agal -o out', ''],
    [BUILD, '--platform d3d'],
  ])('%s replaces its own files, but none that was edited', async (line, more) => {
    const maps = { ...model('car', 'map_Kd car.png\nmap_d holes.png'), 'holes.png': solidPng(200, 200, 200) };
    const files = { ...CAR, ...maps, 'grey.png': solidPng(9, 9, 9), 'flat.agal': flatEffect(1) };
    const { folder, read, refuses, succeeds } = project(files);
    const written = (await succeeds(line)).filter((name) => name.startsWith('out/'));
    const first = written.map(read);
    writeFiles(folder, {
      'flat.agal': flatEffect(0.5),
      'car.obj': `${maps['car.obj']}v 0 0 1\nf 1/1 2/2 4/3\n`.replace('v 1 0 0', 'v 2 0 0'),
    });
    await succeeds(`${line} ${more}`.trim());
    expect(written.map(read)).not.toEqual(first);
    for (const [at, name] of written.entries()) {
      const edited = Buffer.from(first[at]);
      edited[Math.floor(edited.length * (/\.(png|glb)$/.test(name) ? 0.9 : 0.5))] ^= 1;
      writeFiles(folder, { [name]: edited });
      await refuses(line, name, FOREIGN);
      rmSync(`${folder}/${name}`);
    }
  });

  test('a checkout with CRLF changes no text', async () => {
    const { folder, read, succeeds } = project({ 'flat.agal': flatEffect(1) });
    for (const line of ['effect export flat.agal -o out', 'effect slot-palette -o out']) {
      const texts = (await succeeds(line)).filter((name) => !/\.(png|aco)$/.test(name));
      const first = texts.map((name) => read(name).toString());
      writeFiles(folder, Object.fromEntries(texts.map((name, at) => [name, first[at].replaceAll('\n', '\r\n')])));
      await succeeds(line);
      expect(texts.map((name) => read(name).toString())).toEqual(first);
      expect(first[0]).toMatch(/^(#version 300 es|GIMP Palette)\n/);
    }
  });

  test('a conversion names the file in its way, and force gets past the ledger', async () => {
    const folder = tempFolder({ ...model('art/car'), 'game/car.bin': 'mine' });
    const request = { inputs: [`${folder}/art`], output: `${folder}/game`, flags: { maps: [], settings: {} } };
    const ledger = new Ledger();
    expect((await convertAll(await planJobs(request), { ledger })).failed).toMatchObject([
      { foreignFiles: [`${folder}/game/car.bin`] },
    ]);
    expect((await convertAll(await planJobs({ ...request, force: true }), { ledger })).converted).toHaveLength(1);
  });
});

test.each(['convert car.obj -o a.glb', 'bake car.obj --size 16 -o a.png', 'render car.obj --size 8x8 -o a.png'])(
  '%s replaces the file that it names',
  async (line) => {
    const name = line.slice(-5);
    const { read, succeeds } = project({ ...CAR, [name]: 'mine' });
    await succeeds(line);
    expect(read(name).toString('latin1', 0, 4)).toMatch(/glTF|PNG/);
  },
);

describe('an input, even with --force', () => {
  test('is not converted onto itself, or onto a link to it', async () => {
    const { folder, refuses, succeeds } = project(CAR);
    await succeeds('convert car.obj -o car.glb');
    symlinkSync('car.glb', `${folder}/soft.glb`);
    linkSync(`${folder}/car.glb`, `${folder}/hard.glb`);
    for (const name of ['car.glb', 'soft.glb', 'hard.glb'])
      await refuses(`convert car.glb -o ${name} --force`, name, INPUT);
    await refuses('convert car.glb -o . --to glb --force', 'car.glb', INPUT);
  });

  test.each([
    ['bake car.obj -o car.png --size 16', 'car.png'],
    ['render car.obj -o car.png --size 8x8', 'car.png'],
    ['render shape:cube --skybox sky_0.png -o sky_3.png --size 8x8', 'sky_3.png'],
    ['render a.obj b.obj -o textures --size 8x8', 'textures/a.png'],
    ['convert a.obj c.obj -o textures --ao --size 16', 'textures/a.ao.png'],
    ['convert a.obj -o a.bin --depfile a.obj.drydock.json', 'a.obj.drydock.json'],
    ['effect assemble flat.agal -o flat.agal', 'flat.agal'],
  ])('%s spares %s', async (line, name) => {
    const models = { ...model('a'), ...model('b', 'map_Kd textures/a.png'), ...model('c', 'map_Kd textures/a.ao.png') };
    const others = { 'a.obj.drydock.json': '{"version":1}', 'flat.agal': flatEffect(1) };
    const sky = Object.fromEntries([0, 1, 2, 3, 4, 5].map((face) => [`sky_${face}.png`, MAP]));
    await project({ ...CAR, ...models, ...sky, [name]: MAP, ...others }).refuses(`${line} --force`, name, INPUT);
  });

  test("may be a packed map of one model's, which another of the batch uses", async () => {
    const grey = {
      ...model('a', 'map_Kd car.png\nmap_Ks grey.png\nmap_d grey.png'),
      'grey.png': solidPng(200, 200, 200),
    };
    const { folder, refuses, succeeds } = project({ ...CAR, ...grey, ...model('b', 'map_Kd out/a.pack.0.png') });
    await succeeds('convert a.obj -o out --optimize-textures');
    writeFiles(folder, { 'car.png': solidPng(7, 7, 7) });
    await refuses('convert a.obj b.obj -o out --optimize-textures', 'out/a.pack.0.png', INPUT);
  });

  test('may be a picture of its own, which a .bin only names', async () => {
    const { refuses, succeeds } = project(model('car', 'map_Kd car.png'));
    await succeeds('render shape:cube -o car.png --size 8x8');
    await succeeds('convert car.obj -o car.bin');
    await refuses('bake car.bin -o car.png --size 16 --force', 'car.png', INPUT);
  });
});

test('a baked map is no input to the next bake, until it is painted on', async () => {
  const { folder, read, refuses, succeeds } = project(CAR);
  await succeeds('bake car.obj -o car_ao.png --size 16');
  await succeeds('bake car.obj -o car_ao.png --size 32');
  expect(read('car_ao.png').readUInt32BE(16)).toBe(32);
  await refuses('render car.obj -o car_ao.png --size 8x8', 'car_ao.png', INPUT);
  writeFiles(folder, { 'car_ao.png': Buffer.concat([read('car_ao.png'), Buffer.of(0)]) });
  await refuses('bake car.obj -o car_ao.png --size 16', 'car_ao.png', INPUT);

  await succeeds('convert car.obj -o ship.bin --ao --size 16');
  writeFiles(folder, { 'old.bin': read('ship.bin') });
  // That map holds the painted one.
  await refuses('convert old.bin -o ship.bin --ao --size 32', 'ship.ao.png', INPUT);
  rmSync(`${folder}/car_ao.png`);
  await succeeds('convert car.obj -o ship.bin --ao --size 16');
  await succeeds('convert old.bin -o ship.bin --ao --size 32');
  expect(read('ship.ao.png').readUInt32BE(16)).toBe(32);
});

test('--watch writes an output once the file in its way is gone, and again when it is deleted', async () => {
  const folder = tempFolder({ ...model('art/car'), 'game/car.bin': 'mine' });
  const child = spawn(NODE, [CLI, ...'convert art -o game --watch --ao --size 16'.split(' ')], {
    cwd: folder,
    env: { ...process.env, XDG_CACHE_HOME: tempFolder() },
  });
  onTestFinished(() => void child.kill());
  let [stdout, stderr] = ['', ''];
  child.stdout.on('data', (text) => (stdout += text));
  child.stderr.on('data', (text) => (stderr += text));
  await expect.poll(() => stderr).toMatch(/--force.*Watching/s);
  for (const name of ['game/car.bin', 'game/car.bin', 'game/car.ao.png', 'game']) {
    stdout = '';
    rmSync(`${folder}/${name}`, { recursive: true });
    await expect.poll(() => stdout).toBe('game/car.bin\ngame/car.ao.png\n');
    expect(existsSync(`${folder}/${name}`)).toBe(true);
  }
});
