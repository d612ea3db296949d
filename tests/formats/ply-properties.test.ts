import { expect, test } from 'vitest';
import { openInMemory, refusal } from '../support/files.ts';
import { byCorner, cornerUvs, looseOf, messagesOf, trianglesByMaterial } from '../support/models.ts';

interface Element {
  name: string;
  properties: string;
  rows: string[];
}

const text = (elements: Element[], comments = '') => {
  const header = elements.map(
    ({ name, properties, rows }) =>
      `element ${name} ${rows.length}\n${properties
        .split(', ')
        .map((one) => `property ${one}\n`)
        .join('')}`,
  );
  return `ply\nformat ascii 1.0\n${comments}${header.join('')}end_header\n${elements.flatMap(({ rows }) => rows).join('\n')}\n`;
};
const open = (...parts: Parameters<typeof text>) => openInMemory({ '/art/a.ply': text(...parts) });
const read = async (...parts: Parameters<typeof text>) => (await open(...parts)).model;
const element =
  (name: string, first: string, starts: string[]) =>
  (properties = '', ...tails: string[]): Element => ({
    name,
    properties: properties ? `${first}, ${properties}` : first,
    rows: starts.map((start, row) => `${start} ${tails[row % tails.length] ?? ''}`),
  });
const vertices = element('vertex', 'float x, float y, float z', ['0 0 0', '1 0 0', '1 1 0', '0 1 0']);
const faces = element('face', 'list uchar int vertex_indices', ['3 0 1 2', '3 0 2 3']);
const edges = element('edge', 'int vertex1, int vertex2', ['0 1', '1 3']);
const rgb = (type: string, prefix = '') =>
  ['red', 'green', 'blue'].map((name) => `${type} ${prefix}${name}`).join(', ');

test.each([
  [rgb('float'), '1 0.2 0'],
  [rgb('float'), '255 51 0'],
  [rgb('ushort'), '65535 13107 0'],
  [rgb('ushort'), '255 51 0'],
  [rgb('uchar', 'diffuse_'), '255 51 0'],
  [`${rgb('uchar')}, uchar alpha`, '255 51 0 0'],
  ['uint rgba', `${0xffff3300}`],
  ['float f_dc_0, float f_dc_1, float f_dc_2', '1.77245 -1.06347 -1.77245'],
])('"%s" with %s is orange, on vertices or faces', async (properties, values) => {
  for (const elements of [
    [vertices(properties, values), faces()],
    [vertices(), faces(properties, values)],
  ]) {
    const { model, diagnostics } = await open(elements);
    expect([byCorner(model, model.mesh.colours, 3)[5], model.mesh.alphas, diagnostics]).toEqual([
      [1, 0.2, 0],
      undefined,
      [],
    ]);
  }
});

test('alpha is kept, and blends', async () => {
  const model = await read([vertices(), faces(`${rgb('uchar')}, uchar alpha`, '9 9 9 51', '9 9 9 255')]);
  expect(byCorner(model, model.mesh.alphas, 1).join()).toBe('0.2,0.2,0.2,1,1,1');
  expect(model.materials[0].alphaMode).toBe('blend');
});

test("the faces' colours show unless the vertices are painted, and are then a second set", async () => {
  const painted = faces(rgb('uchar'), '255 0 0', '0 0 255');
  const plain = await read([vertices(rgb('uchar'), '255 255 255'), painted]);
  expect(byCorner(plain, plain.mesh.colours, 3)[3]).toEqual([0, 0, 1]);
  const even = await read([vertices(rgb('uchar'), '255 255 255'), faces(rgb('uchar'), '255 0 0')]);
  expect(byCorner(even, even.mesh.colours, 3)[3]).toEqual([1, 0, 0]);
  const both = await read([vertices(rgb('uchar'), '0 255 0', '0 0 0'), painted]);
  expect([both.mesh.colours, both.mesh.further!.COLOR_1.values].map((set) => byCorner(both, set, 3)[3].join())).toEqual(
    ['0,1,0', '0,0,1'],
  );
});

test('each face has the texture of its texnumber, or none', async () => {
  const comments = 'comment TextureFile page0.png\ncomment TextureFile page1.png\n';
  const textured = (...tails: string[]) =>
    read([vertices(), faces('list uchar float texcoord, int texnumber', ...tails)], comments);
  const model = await textured('6 0 0 1 0 1 1 1', '6 0 0 1 1 0 0.5 0');
  expect(model.parts.map(({ material }) => model.materials[material].maps.diffuse!.asked)).toEqual([
    'page1.png',
    'page0.png',
  ]);
  expect(cornerUvs(model).join(' ')).toBe('0,0 1,0 1,1 0,0 1,1 0,0.5');
  expect(trianglesByMaterial(await textured('0 -1', '6 0 0 1 1 0 1 1'))).toEqual({ '(no material)': 1, page1: 1 });
});

test('a face takes its row of the materials', async () => {
  const materials = {
    name: 'material',
    properties: `${rgb('uchar', 'diffuse_')}, float opacity`,
    rows: ['255 0 0 1', '0 0 255 0.5'],
  };
  expect((await read([vertices(), faces('int material_index', '1', '0'), materials])).materials).toMatchObject([
    { diffuse: [0, 0, 1], opacity: 0.5, alphaMode: 'blend' },
    { diffuse: [1, 0, 0], opacity: 1 },
  ]);
});

test('vertices alone are points, and edges are lines', async () => {
  const cloud = await read([vertices(rgb('uchar'), '0 255 0'), { ...faces(), rows: [] }]);
  expect([looseOf(cloud), cloud.loose![0].colours![1]]).toEqual([['points 0,0,0,1,0,0,1,1,0,0,1,0'], 1]);
  const wire = await read([vertices(), edges(rgb('uchar'), '255 0 0', '0 0 255')]);
  expect([looseOf(wire), wire.loose![0].colours!.join('')]).toEqual([
    ['lines 0,0,0,1,0,0,1,0,0,0,1,0'],
    '100100001001',
  ]);
  const stray = [vertices(), { ...edges(), rows: ['0 4'] }];
  expect((await refusal(open(stray))).message).toContain('vertex 4 is out of range');
});

test("a vertex's other properties are kept, and the rest is named", async () => {
  const camera = { name: 'camera', properties: 'float focal', rows: ['35'] };
  const opened = await open([vertices('float quality', '7', '8'), faces('int flags, int part', '0 1'), camera]);
  expect(byCorner(opened.model, opened.model.mesh.further!._QUALITY.values, 1).join()).toBe('7,8,7,7,7,8');
  expect(messagesOf(opened)).toEqual([expect.stringContaining('items "camera", "face part"')]);
});
