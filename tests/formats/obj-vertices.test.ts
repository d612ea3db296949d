import fc from 'fast-check';
import { expect, test } from 'vitest';
import { openInMemory, refusal } from '../support/files.ts';
import { byCorner, looseOf, triangleSet } from '../support/models.ts';

const open = (obj: string) => openInMemory({ '/art/a.obj': obj });
const read = async (obj: string) => (await open(obj)).model;
const CORNERS = 'v 0 0 0\nv 1 0 0\nv 0 1 0\n';

test('a backslash may part any two words', async () => {
  const text = `${CORNERS}vt 0 1 0\nvn 0 0 1\nvp 1 2\ng Left wing\ns 1\nf 1/1/1 2/1/1 3/1/1\nl 1 2\n`;
  const outcome = async (obj: string) => {
    const { model, diagnostics } = await open(obj);
    return [triangleSet(model), looseOf(model), model.nodes[0].name, diagnostics];
  };
  const expected = await outcome(text);
  const gaps = fc.infiniteStream(fc.constantFrom(' ', '\\\n', ' \\\n', '\\\r\n ', '\\ \t\n', ' \\\r'));
  await fc.assert(
    fc.asyncProperty(gaps, async (gap) => {
      expect(await outcome(text.replaceAll(' ', () => gap.next().value as string))).toEqual(expected);
    }),
    { numRuns: 40 },
  );
});

test.each([
  ['from 0 to 1', 'v 0 0 0 1 0.2 0\nv 1 0 0\nv 0 1 0 0 0 1\n'],
  ['from 0 to 255', 'v 0 0 0 255 51 0\nv 1 0 0\nv 0 1 0 0 0 255\n'],
  ['with an alpha that is never used', 'v 0 0 0 255 51 0 1\nv 1 0 0\nv 0 1 0 0 0 255 1\n'],
  ["in ZBrush's comment", `${CORNERS}#MRGB 00ff3300FFFFFFFF\n#MRGB ff0000ff\n`],
  ['in that comment, after other vertices', `v 9 9 9\n${CORNERS}#MRGB 00ff3300FFFFFFFFff0000ff\n`],
  ['in that comment, before the vertices', `#MRGB 00ff3300FFFFFFFFff0000ff\n${CORNERS}`],
])('reads colours %s', async (_, vertices) => {
  const model = await read(`${vertices}f -3 -2 -1`);
  expect(byCorner(model, model.mesh.colours, 3).join(' ')).toBe('1,0.2,0 1,1,1 0,0,1');
  expect([model.mesh.alphas, model.materials[0].usesVertexColours]).toEqual([undefined, true]);
});

test('a fourth channel is alpha', async () => {
  const model = await read('v 0 0 0 1 0 0 0.25\nv 1 0 0 1 0 0\nv 0 1 0 1 0 0 1\nf 1 2 3');
  expect([byCorner(model, model.mesh.alphas, 1).join(), model.materials[0].alphaMode]).toEqual(['0.25,1,1', 'blend']);
});

test('points and lines keep their objects and materials', async () => {
  const model = await read(`${CORNERS}o Wire\nusemtl a\nl 1/1 2/1 -1/1\nusemtl b\np 3 1\no Cloud\nv 5 5 5\n`);
  expect(looseOf(model)).toEqual(['lines 0,0,0,1,0,0,1,0,0,0,1,0', 'points 0,1,0,0,0,0', 'points 5,5,5']);
  expect(
    model.loose!.map(({ node, material }) => `${model.nodes[node].name} ${model.materials[material].name}`),
  ).toEqual(['Wire a', 'Wire b', 'Cloud (no material)']);
});

test('vertices alone are a cloud, with a normal each', async () => {
  const { loose } = await read('vn 0 0 2\nv 1 2 3 0 1 0\n');
  expect(loose).toMatchObject([{ normals: Float32Array.of(0, 0, 1), colours: Float32Array.of(0, 1, 0) }]);
});

test.each([
  ['l 1 4\n', 'vertex 4 is out of range'],
  ['p -4\n', 'vertex -4 is out of range'],
  ['l 1 x\n#', 'expected a whole number, but found "x"'],
  ['#MRGB ff00ff\n', 'eight hexadecimal digits'],
  ['vt 0 0\n', 'no triangles'],
])('%j is an error on its line', async (line, message) => {
  expect(await refusal(open(CORNERS + line))).toMatchObject({ line: 4, message: expect.stringContaining(message) });
});

test('a file that was cut short before its faces does not pass for a cloud', async () => {
  expect((await refusal(open(`mtllib a.mtl\n${CORNERS.trimEnd()}`))).message).toContain('cut short');
  expect((await open(CORNERS.trimEnd())).diagnostics).toMatchObject([
    { line: 3, message: expect.stringContaining('cut short') },
  ]);
  expect((await open(CORNERS)).diagnostics).toEqual([]);
});
