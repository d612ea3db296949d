import { expect, test } from 'vitest';
import { openInMemory, refusal } from '../support/files.ts';
import { byCorner, cornerNormals, cornerPositions, cornerUvs, triangleSet } from '../support/models.ts';
import { survivesDamage } from '../support/scenes.ts';

const read = async (extension: string, content: string | Uint8Array) =>
  (await openInMemory({ [`/art/a.${extension}`]: content })).model;

const FACET = 'facet normal 0 0 0\nouter loop\nvertex 0 0 0\nvertex 1.5 0 0\nvertex 0 1e0 0\nendloop\nendfacet\n';
const STL = `solid facet vertex\n${FACET}endsolid facet vertex\nsolid Lid\n${FACET}endsolid\n`;
const BINARY_STL = Buffer.concat([
  Buffer.from('solid COLOR=\0\0\0\0'.padEnd(80)),
  Buffer.of(1, 0, 0, 0),
  Buffer.from(Float32Array.of(0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0).buffer),
  Buffer.of(31, 0),
]);

/** An L, which a fan from its first corner would not fit. */
const L = [
  [2, 1],
  [1, 1],
  [1, 2],
  [0, 2],
  [0, 0],
  [2, 0],
];
const plyHeader = (format: string, face = '') =>
  `ply\nformat ${format} 1.0\nelement vertex 6\nproperty short x\nproperty short y\nproperty short z\nproperty uchar red\nproperty uchar green\nproperty uchar blue\nelement face 1\nproperty list uchar uchar vertex_indices\n${face}end_header\n`;
const PLY = `${plyHeader('ascii')}${L.map(([x, y]) => `${x} ${y} 0 255 51 0\n`).join('')}6 0 1 2 3 4 5\n`;
const BINARY_PLY = Buffer.concat([
  Buffer.from(plyHeader('binary_big_endian')),
  ...L.map(([x, y]) => Buffer.of(0, x, 0, y, 0, 0, 255, 51, 0)),
  Buffer.of(6, 0, 1, 2, 3, 4, 5),
]);

test('each solid of a text STL is an object, with normals by its winding', async () => {
  const model = await read('stl', STL);
  expect(model.nodes.map(({ name }) => name)).toEqual(['facet vertex', 'Lid']);
  expect(cornerPositions(model).slice(3).join(' ')).toBe('0,0,0 1.5,0,0 0,1,0');
  expect(cornerNormals(model)[0]).toEqual([0, 0, 1]);
});

test('a binary STL may start with "solid", and have colours', async () => {
  const model = await read('stl', BINARY_STL);
  expect(byCorner(model, model.mesh.colours, 3)[0]).toEqual([1, 0, 0]);
  expect(model.materials[0]).toMatchObject({ usesVertexColours: true, diffuse: [1, 1, 1] });
});

test.each([PLY, BINARY_PLY])('a concave, coloured PLY face %# is cut to fit', async (content) => {
  const model = await read('ply', content);
  expect(cornerNormals(model).map(String)).toEqual(Array(12).fill('0,0,1'));
  expect(byCorner(model, model.mesh.colours, 3)[0]).toEqual([1, 0.2, 0]);
  expect(model.materials[0].usesVertexColours).toBe(true);
});

test('a PLY has UVs by face corner, and names its texture', async () => {
  const header = plyHeader('ascii', 'property list uchar float texcoord\ncomment TextureFile my scan.png\n');
  const model = await read('ply', `${PLY.replace(plyHeader('ascii'), header)}12 ${L.flat().join(' ')}`);
  expect(cornerUvs(model)).toEqual(cornerPositions(model).map(([x, y]) => [x, y]));
  expect(model.materials[0]).toMatchObject({ usesVertexColours: false, maps: { diffuse: { asked: 'my scan.png' } } });
});

test.each([
  ['stl', STL],
  ['ply', PLY],
])('a text %s reads the same however it was saved', async (extension, text) => {
  const expected = triangleSet(await read(extension, text));
  const variants = [
    text.toUpperCase(),
    text.replaceAll('\n', '\r\n'),
    text.replaceAll('\n', '\r'),
    `\ufeff${text}`,
    text.replaceAll(' ', '\t'),
    Buffer.from(`\ufeff${text}`, 'utf16le'),
  ];
  for (const variant of variants) expect(triangleSet(await read(extension, variant))).toEqual(expected);
});

test.each([
  ['stl', STL.slice(0, -12), /cut short/],
  ['stl', STL.replace('1.5', 'x'), /expected a number, but found "x"/],
  ['stl', BINARY_STL.subarray(0, 100), /0 of its 1 facet/],
  ['ply', PLY.slice(0, -4), /cut short/],
  ['ply', PLY.replace('vertex 6', 'vertex 999999999999'), /cut short/],
  ['ply', PLY.replace('4 5\n', '4 6\n'), /vertex 6 is out of range/],
  ['ply', BINARY_PLY.subarray(0, -1), /cut short/],
])('bad %s %# is refused', async (extension, content, message) => {
  expect((await refusal(read(extension, content))).message).toMatch(message);
});

test.each([
  ['stl', STL],
  ['stl', BINARY_STL],
  ['ply', PLY],
  ['ply', BINARY_PLY],
])('damaged %s %# gives a sound model or an InputError', (extension, content) =>
  survivesDamage(`/art/a.${extension}`, content),
);

test("an OBJ's vertex colours show", async () => {
  expect(
    (await read('obj', 'v 0 0 0 1 0 0\nv 1 0 0 1 0 0\nv 0 1 0 1 0 0\nf 1 2 3')).materials[0].usesVertexColours,
  ).toBe(true);
});
