import { expect, test } from 'vitest';
import { STL, BINARY_STL, L, plyHeader, PLY, BINARY_PLY } from '../support/stl-ply.ts';
import { openInMemory, refusal } from '../support/files.ts';
import { byCorner, cornerNormals, cornerPositions, cornerUvs, messagesOf, triangleSet } from '../support/models.ts';

const read = async (extension: string, content: string | Uint8Array) =>
  (await openInMemory({ [`/art/a.${extension}`]: content })).model;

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
  ['ply', PLY.replace('short y', 'short w'), /no "x", "y" and "z"/],
  ['ply', PLY.slice(0, -4), /cut short/],
  ['ply', PLY.replace('vertex 6', 'vertex 999999999999'), /cut short/],
  ['ply', PLY.replace('4 5\n', '4 6\n'), /vertex 6 is out of range/],
  ['ply', BINARY_PLY.subarray(0, -1), /cut short/],
  ['ply', `${PLY}3 0 1 2\n`, /more values than its header says/],
])('bad %s %# is refused', async (extension, content, message) => {
  expect((await refusal(read(extension, content))).message).toMatch(message);
});

test.each([
  ['ply', `${PLY}Saved by hand\n`, /text after its last row/],
  ['ply', Buffer.concat([BINARY_PLY, Buffer.from('more')]), /4 bytes after its last row/],
  ['stl', Buffer.concat([BINARY_STL, BINARY_STL.subarray(84)]), /counts 1 facet, but it has room for 2/],
])('what follows the end of %s %# is named', async (extension, content, message) => {
  expect(messagesOf(await openInMemory({ [`/art/a.${extension}`]: content }))).toEqual([
    expect.stringMatching(message),
  ]);
});

test("an OBJ's vertex colours show", async () => {
  expect(
    (await read('obj', 'v 0 0 0 1 0 0\nv 1 0 0 1 0 0\nv 0 1 0 1 0 0\nf 1 2 3')).materials[0].usesVertexColours,
  ).toBe(true);
});

test.each([
  ['Magics', 'COLOR=\0\xff\0\xff', [0x001f, 0x8000], '1,0,0 0,1,0'],
  ['VisCAM', 'part', [0xfc00, 0x0000], '1,0,0 0.8,0.8,0.8'],
  ['MeshLab', 'COLOR=\x7f\x7f\x7f MATERIAL=', [0x801f, 0xfc00], '1,0,0 0,0,1'],
  ['padding with spaces', 'part', [0x2020, 0x2020], undefined],
])("a binary STL's facets are coloured as by %s", async (_, header, words, expected) => {
  const facets = words.flatMap((word) => [BINARY_STL.subarray(84, -2), Buffer.of(word & 255, word >> 8)]);
  const model = await read(
    'stl',
    Buffer.concat([Buffer.from(header.padEnd(80), 'latin1'), Buffer.of(2, 0, 0, 0), ...facets]),
  );
  expect(model.mesh.colours && byCorner(model, model.mesh.colours, 3).slice(2, 4).join(' ')).toBe(expected);
});
