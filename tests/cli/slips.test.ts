// What goes wrong around a command, or does nothing, is never passed over in silence.
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { ogreMesh } from '../effects/ogre-mesh.ts';
import { squareAse, texturedSquareAse } from '../support/ase.ts';
import { CLI, drydock } from '../support/cli.ts';
import { tempFolder } from '../support/files.ts';
import { readPicture, solidPng } from '../support/pictures.ts';

const inShell = (script: string, cwd: string) =>
  spawnSync('sh', ['-c', `drydock() { "$0" "${CLI}" "$@"; }; ${script}`, process.execPath], { cwd, encoding: 'utf8' });
const run = (line: string, folder: string) => drydock(line.split(' '), folder);

test('a reader that stops early does not stop the work, or hide its status', () => {
  const models = Array.from({ length: 30 }, (_, at) => [`art/${at}.ase`, at === 29 ? 'junk' : squareAse()]);
  const folder = tempFolder(Object.fromEntries(models));
  const { stderr } = inShell(
    '{ XDG_CACHE_HOME=$PWD drydock convert art -o out; echo "status $?" >&2; } | true',
    folder,
  );
  expect(stderr).toMatch(/29 converted[^]*status 1\n$/);
  expect(readdirSync(`${folder}/out`)).toHaveLength(29);
});

test('results that cannot be written are an error', () => {
  const { status, stderr } = inShell('drydock info shape:cube --json > /dev/full', tempFolder());
  expect([status, stderr]).toEqual([1, 'drydock: error: cannot write the results: no space left on device\n']);
});

test.each(['a.ase', 'hull.png', 'a.bin'])('a depfile does not replace %s', async (name) => {
  const folder = tempFolder({ 'a.ase': texturedSquareAse('hull.png'), 'hull.png': solidPng(1, 2, 3) });
  await run('convert a.ase -o a.bin', folder);
  const before = readFileSync(`${folder}/${name}`);
  const { status, stderr } = await run(`convert a.ase -o a.bin --depfile ${name}`, folder);
  expect([status, stderr]).toEqual([1, expect.stringContaining('would overwrite this input')]);
  expect(readFileSync(`${folder}/${name}`)).toEqual(before);
});

test('a mistyped saved setting is a warning, with its line and a suggestion', async () => {
  const folder = tempFolder({
    'a.ase': squareAse(),
    'a.ase.drydock.json': '{"version": 1, "settings": {\n"scael": 2}}',
  });
  const { status, stderr } = await run('convert a.ase -o a.bin', folder);
  expect([status, stderr]).toEqual([0, expect.stringMatching(/json:2:1: warning: "scael" .* Did you mean "scale"\?/)]);
});

test('`render` says when a flag has nothing to work on', async () => {
  const { stderr } = await run(
    'render shape:cube -o a.png --size 8x8 --set a=1 --view texcoords --uv-set 3',
    tempFolder(),
  );
  expect(stderr).toMatch(/warning: .*there is no effect\n.*warning: the model has no UV set 3\n$/);
});

test('an OGRE mesh in XML is read without the .xml', async () => {
  const { 'a.mesh.xml': mesh, ...others } = ogreMesh();
  const { status, stdout } = await run('info a.mesh --json', tempFolder({ ...others, 'a.mesh': mesh }));
  expect([status, JSON.parse(stdout).triangles > 0]).toEqual([0, true]);
});

test('a name that is not UTF-8, and an OS/2 bitmap, are refused as what they are', () => {
  const folder = tempFolder({
    'art/a.bmp': Buffer.from('BM'.padEnd(14, '\0').concat('\x0c\0\0\0\x10\0\x10\0').padEnd(900, '\x01')),
  });
  const { stderr } = inShell(`touch "art/$(printf 'caf\\351.obj')"; drydock check art`, folder);
  expect(stderr).toMatch(/this is an OS\/2 BMP[^]*its name is not UTF-8/);
});

const objWith = (library: string) =>
  `mtllib ${library}\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nusemtl m\nf 1/1 2/2 3/3\n`;

test("pictures beside their models replace earlier pictures, but no model's map", async () => {
  const map = Buffer.from(solidPng(1, 2, 3));
  const folder = tempFolder({
    'crate.obj': objWith('a.mtl'),
    'a.mtl': 'newmtl m\nmap_Kd lid.png',
    'lid.ase': squareAse(),
    'lid.png': map,
  });
  for (const side of [8, 16]) {
    const { status, stderr } = await run(`render lid.ase crate.obj -o . --size ${side}x${side}`, folder);
    expect([status, stderr]).toEqual([
      1,
      expect.stringMatching(/^lid.png: error: the output would overwrite this input/m),
    ]);
    expect(readPicture(readFileSync(`${folder}/crate.png`)).width).toBe(side);
  }
  expect(readFileSync(`${folder}/lid.png`)).toEqual(map);
});

test("a bake does not replace the model's own AO map", async () => {
  const map = Buffer.from(solidPng(1, 2, 3));
  const folder = tempFolder({ 'a.obj': objWith('a.mtl'), 'a.mtl': 'newmtl m\nmap_ao a.ao.png', 'a.ao.png': map });
  const { status, stderr } = await run('convert a.obj -o a.bin --ao --size 16', folder);
  expect([status, stderr]).toEqual([1, expect.stringContaining('would overwrite this input')]);
  expect(readFileSync(`${folder}/a.ao.png`)).toEqual(map);
});

test('glass stays glass in a GLB, with nothing to warn of', async () => {
  const folder = tempFolder({ 'a.obj': objWith('a.mtl'), 'a.mtl': 'newmtl m\nd 0.2' });
  expect((await run('convert a.obj -o a.glb', folder)).stderr).toBe('');
  expect(readFileSync(`${folder}/a.glb`, 'latin1')).toContain('"alphaMode":"BLEND"');
});

test('info parts the longest slot from its map', async () => {
  const folder = tempFolder({ 'a.ase': squareAse(), 'm.png': solidPng(1, 2, 3) });
  expect((await run('info a.ase --map metalrough=m.png', folder)).stdout).toContain('  metalrough m.png');
});
