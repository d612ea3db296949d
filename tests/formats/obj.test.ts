import fc from 'fast-check';
import { expect, test } from 'vitest';
import { openInMemory, refusal, type Contents } from '../support/files.ts';
import {
  byCorner,
  cornerNormals,
  cornerPositions,
  cornerUvs,
  triangleSet,
  trianglesByMaterial,
} from '../support/models.ts';

const open = (obj: string, others: Contents = {}) => openInMemory({ '/art/ship.obj': obj, ...others });
const read = async (obj: string, others?: Contents) => (await open(obj, others)).model;

const POINTS = 'v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n';
const QUAD = `${POINTS}vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nvn 0 0 2\nf 1/1/1 2/2/1 3/3/1 4/4/1\n`;

test('reads positions, UVs and unit normals', async () => {
  const model = await read(QUAD);
  expect(cornerPositions(model).slice(3)).toEqual([
    [0, 0, 0],
    [1, 1, 0],
    [0, 1, 0],
  ]);
  expect(cornerUvs(model).slice(3)).toEqual([
    [0, 0],
    [1, 1],
    [0, 1],
  ]);
  expect(cornerNormals(model)[0]).toEqual([0, 0, 1]);
});

test.each([
  ['CRLF and a BOM', `\uFEFF${QUAD.replaceAll('\n', '\r\n')}`],
  ['negative indices', QUAD.replace(/f .*/, 'f -4/-4/-1 -3/-3/-1 -2/-2/-1 -1/-1/-1')],
  ['comments, tabs and a continued line', QUAD.replace('2/2/1 ', '2/2/1\t\\\n').replace('v 1 0 0', '  v 1 0 0 # east')],
  ['upper case', QUAD.toUpperCase()],
  ['no last line end', QUAD.trimEnd()],
])('gives the same model with %s', async (_, variant) => {
  expect(triangleSet(await read(variant))).toEqual(triangleSet(await read(QUAD)));
});

test('cuts a concave polygon inside its outline', async () => {
  const corners = cornerPositions(await read('v 0 2 0\nv 1 1 0\nv 2 2 0\nv 2 0 0\nv 0 0 0\nf 1 5 4 3 2\n'));
  const areas = [0, 3, 6].map((at) => {
    const [a, b, c] = corners.slice(at);
    return ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2;
  });
  expect(Math.min(...areas)).toBeGreaterThanOrEqual(0);
  expect(areas[0] + areas[1] + areas[2]).toBe(3);
});

test.each([
  ['s 1', [0, 0.7071, 0.7071]],
  ['s off', [0, 0, 1]],
])('makes missing normals by "%s"', async (smoothing, normal) => {
  expect(cornerNormals(await read(`${POINTS}v 0 0 1\n${smoothing}\nf 1 2 4\nf 2 1 5\n`))[0]).toEqual(normal);
});

test('reads vertex colours, objects and groups', async () => {
  const model = await read('v 0 0 0 1 0 0\nv 1 0 0\nv 0 1 0\no Ship\ng Left wing\nf 1 2 3\n');
  expect(byCorner(model, model.mesh.colours, 3).slice(0, 2)).toEqual([
    [1, 0, 0],
    [1, 1, 1],
  ]);
  expect(model.nodes).toMatchObject([{ name: 'Ship' }, { name: 'Left wing', parent: 0, isObject: true }]);
});

test('reads a library with spaces, options and Windows paths, in any letter case', async () => {
  const model = await read(`mtllib My Ship.MTL\n${POINTS}usemtl Material #25\nf 1 2 3\nusemtl glass\nf 1 3 4\n`, {
    '/art/my ship.mtl': `newmtl Material #25\nKd 1 0.5 0\nmap_Kd -s 2 3 1 -o 0.5 0 C:\\maps\\Hull plate.tga
      map_bump -bm 2 height.png\nnewmtl Glass\nd 0.25\n`,
    '/art/hull plate.png': '',
  });
  expect(trianglesByMaterial(model)).toEqual({ 'Material #25': 1, Glass: 1 });
  expect(model.materials).toMatchObject([
    {
      diffuse: [1, 0.5, 0],
      maps: {
        diffuse: { found: '/art/hull plate.png', transform: [2, 0, 0.5, 0, 3, 0] },
        normal: { found: null, bumpScale: 2 },
      },
    },
    { opacity: 0.25 },
  ]);
});

test('a missing library is a warning on its line', async () => {
  const { diagnostics } = await open(`# ship\nmtllib gone.mtl\nusemtl a\n${QUAD}`);
  expect(diagnostics).toMatchObject([{ severity: 'warning', line: 2, message: expect.stringContaining('gone.mtl') }]);
});

test.each([
  ['f 1 2 5\n', 'vertex 5 is out of range'],
  ['f 0 1 2\n', 'vertex 0 is out of range'],
  ['f 1/1 2/1 3/1\n', 'texture vertex 1 is out of range'],
  ['f 1 2\n', 'at least three corners'],
  ['f 1 2', 'cut short'],
  ['v 1 nan 0\n', 'not a number'],
])('%j is an error on its line', async (line, message) => {
  expect(await refusal(open(POINTS + line))).toMatchObject({ line: 5, message: expect.stringContaining(message) });
});

test('any number comes back as the nearest float', () =>
  fc.assert(
    fc.asyncProperty(fc.double({ min: -1e9, max: 1e9, noNaN: true }), fc.nat(12), async (value, digits) => {
      const spellings = [value.toFixed(digits), value.toExponential(digits), value.toFixed(digits).replace('.', ',')];
      const { mesh } = await read(`v ${spellings.join(' ')}\nv 0 0 0\nf 1 1 1\n`);
      const expected = spellings.map((text) => Math.fround(Number(text.replace(',', '.'))) + 0);
      expect(Array.from(mesh.positions, (number) => number + 0)).toEqual(expected);
    }),
  ));

test('a number in a library that no float holds gives way to the default', async () => {
  const mtl = 'newmtl a\nKd 1e39 0 0\nKs 0 0 1\nmap_Kd -s 2 1e999 a.png\n';
  const { materials } = await read(`mtllib a.mtl\nusemtl a\n${QUAD}`, { '/art/a.mtl': mtl });
  expect(materials).toMatchObject([
    { diffuse: [0.8, 0.8, 0.8], specular: [0, 0, 1], maps: { diffuse: { transform: [1, 0, 0, 0, 1, 0] } } },
  ]);
});

test('at a pole, each smoothing group is smoothed by itself', async () => {
  // A thousand faces lie flat and a thousand stand upright, in turn, and all meet at the first vertex.
  const faces = 's 1\nf 1 2 3\ns 2\nf 1 3 4\n'.repeat(1000);
  const normals = cornerNormals(await read(`v 0 0 0\nv 0 0 1\nv 1 0 0\nv 0 1 0\n${faces}`));
  expect(new Set(normals.map((normal, corner) => `${Math.floor(corner / 3) % 2}: ${normal.join()}`))).toEqual(
    new Set(['0: 0,1,0', '1: 0,0,1']),
  );
});

const CORNERS = 'v 0 0 0\nv 1 0 0\nv 0 1 0\n';

test('names in a Windows code page stay apart, though they show alike', async () => {
  const [red, blue] = ['\xea\xf0\xe0\xf1', '\xf1\xe8\xed\xe8'];
  const faces = [red, blue, red].map((name) => `o ${name}\nusemtl ${name}\nf 1 2 3\n`).join('');
  const { model } = await openInMemory({
    '/art/a.obj': Buffer.from(`mtllib a.mtl\n${CORNERS}${faces}`, 'latin1'),
    '/art/a.mtl': Buffer.from(`newmtl ${blue}\nKd 0 0 1\nnewmtl ${red}\nKd 1 0 0\n`, 'latin1'),
  });
  expect(model.materials.map(({ diffuse }) => diffuse.join())).toEqual(['1,0,0', '0,0,1']);
  expect(model.parts.map(({ node, triangleCount }) => `${node}: ${triangleCount}`)).toEqual(['0: 2', '1: 1']);
});

test.each([
  ['a byte order mark inside', `${CORNERS}\uFEFFv 0 0 7\nf 1 2 4`],
  ['the old name of a face', `${CORNERS}v 0 0 7\nfo 1 2 4`],
  ['statements that change no face', `${CORNERS}vp 1 1\nusemap off\nv 0 0 7\nf 1 2 4\n\x1a`],
])('%s is read as if it were clean', async (_, text) => {
  const { model, diagnostics } = await open(text);
  expect([cornerPositions(model)[2], diagnostics]).toEqual([[0, 0, 7], []]);
});

test('a line that may have been meant is never skipped in silence', async () => {
  const withLine = (line: string) => `${CORNERS}${line}\nf 1 2 3\n`;
  await expect(open(withLine('<<<<<<< HEAD'))).rejects.toMatchObject({
    message: 'a merge conflict starts here',
    place: { line: 4 },
  });
  await expect(open(withLine('mtllib a.mtl'), { '/art/a.mtl': '<<<<<<< HEAD' })).rejects.toThrow('a merge conflict');
  await expect(open(withLine('v-7 7 7'))).rejects.toThrow('a space is missing after "v"');
  const { diagnostics } = await open(withLine('vv 7 7 7'));
  expect(diagnostics).toMatchObject([{ line: 4, message: expect.stringContaining('"vv" is no statement') }]);
});

test('a map may be clamped, a mask may be one channel, and the diffuse map as a mask is only its own alpha', async () => {
  const mapsFrom = async (lines: string) =>
    (await read(`mtllib a.mtl\n${CORNERS}usemtl m\nf 1 2 3`, { '/art/a.mtl': `newmtl m\n${lines}` })).materials[0].maps;
  expect(await mapsFrom('map_Kd -clamp ON a.png\nmap_d -imfchan g a.png')).toMatchObject({
    diffuse: { wrap: ['clamp', 'clamp'], swizzle: 'rgba' },
    opacity: { wrap: ['repeat', 'repeat'], swizzle: 'ggg1' },
  });
  expect(Object.keys(await mapsFrom('map_Kd a.png\nmap_d a.png'))).toEqual(['diffuse']);
});
