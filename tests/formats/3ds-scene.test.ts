import { expect, test } from 'vitest';
import { formerUnitOf } from '../../pipeline/open/model-unit.ts';
import { chunk, floats, longs, node, text, track, words } from '../support/3ds.ts';
import { memoryFiles, openInMemory } from '../support/files.ts';
import { cornerPositions, messagesOf, posedCorners } from '../support/models.ts';

const NO_PARENT = 0xffff;
const FROM_MAX = chunk(0xb00a, words(5), text('MAXSCENE'), longs(100));
const close = (...values: number[]) => values.map((value) => expect.closeTo(value, 3));

const triangle = (name: string, x = 1, ...more: Buffer[]) =>
  chunk(
    0x4000,
    text(name),
    chunk(
      0x4100,
      chunk(0x4110, words(3), floats(0, 0, 0, x, 0, 0, 0, 0, 1)),
      chunk(0x4120, words(1, 0, 1, 2, 0), chunk(0x4130, text('m'), words(1, 0))),
    ),
    ...more,
  );
const open = (editor: Buffer[], ...keyframer: Buffer[]) =>
  openInMemory({
    '/art/a.3ds': chunk(0x4d4d, chunk(0x3d3d, ...editor), chunk(0xb000, ...keyframer)),
    '/art/a.png': '',
  });
const read = async (...parts: Parameters<typeof open>) => (await open(...parts)).model;
const percent = (id: number, value: number) => chunk(id, chunk(0x30, words(value)));
const map = (id: number, ...more: Buffer[]) => chunk(id, chunk(0xa300, text('a.png')), ...more);
const painted = (...parts: Buffer[]) => [chunk(0xafff, chunk(0xa000, text('m')), ...parts), triangle('a')];

test.each([
  [1, 1],
  [1 / 2.54, 0.01],
  [39.37, 1],
  [12, 0.3048],
  [7, 1],
])('at a master scale of %d, a unit is %d long', async (scale, length) => {
  const opened = await open([chunk(0x100, floats(scale)), triangle('a')]);
  expect([cornerPositions(opened.model)[1][0], messagesOf(opened).length]).toEqual([length, Number(scale === 7)]);
});

test.each([
  ['glass', [percent(0xa050, 75)], { opacity: 0.25, alphaMode: 'blend' }],
  [
    'a mask',
    [percent(0xa050, 100), map(0xa210, chunk(0xa351, words(8)))],
    { opacity: 1, maps: { opacity: { isInverted: true } } },
  ],
  ['a shininess map', [map(0xa33c)], { maps: { specular: { asked: 'a.png' } } }],
  ['both kinds of highlight', [map(0xa204), map(0xa33c)], { maps: { roughness: { isInverted: true } } }],
  [
    'a moved map',
    [map(0xa200, chunk(0xa358, floats(0.25)), chunk(0xa35a, floats(0.25)))],
    { maps: { diffuse: { transform: [1, 0, -0.25, 0, 1, 0.25] } } },
  ],
  [
    'a turned map',
    [map(0xa200, chunk(0xa35c, floats(-90)))],
    { maps: { diffuse: { transform: close(0, -1, 1, 1, 0, 0) } } },
  ],
])("reads Max's %s", async (_, parts, material) => {
  expect((await read(painted(...parts), FROM_MAX)).materials[0]).toMatchObject(material);
});

test("Blender's colours are linear, with metal and roughness", async () => {
  const parts = [chunk(0xa020, chunk(0x11, Buffer.of(55, 0, 0))), percent(0xa040, 75), percent(0xa042, 80)];
  const [material] = (await read(painted(...parts))).materials;
  expect(material).toMatchObject({ diffuse: close(0.502, 0, 0), pbr: { metalness: 0.8, roughness: 0.25 } });
});

test('a map that has no slot is named', async () => {
  expect(messagesOf(await open(painted(map(0xa220))))).toEqual(['the reflection map "a.png" of "m" is left out']);
});

test('instances share a mesh, and a parent may come after its child', async () => {
  const model = await read(
    [triangle('a')],
    node('a', NO_PARENT),
    node('a', 2),
    node('$$$DUMMY', NO_PARENT, track(0xb020, [0, 5, 0, 0])),
  );
  expect(model.copies).toMatchObject([{ frame: close(1, 0, 0, 0, 1, 0, 0, 0, 1, 5, 0, 0) }]);
});

test('a hidden object does not hide its children', async () => {
  const { nodes } = await read([triangle('a', 1, chunk(0x4010)), triangle('b')], node('a', NO_PARENT), node('b', 0));
  expect(nodes.slice(1).map(({ name, parent, isHidden }) => [name, parent, isHidden])).toEqual([
    ['a', 0, undefined],
    ['a', 1, true],
    ['b', 1, undefined],
  ]);
});

test('a camera follows its target, and a spot looks at its own', async () => {
  const camera = chunk(0x4000, text('eye'), chunk(0x4700, floats(0, -10, 0, 0, 0, 0, 0, 2400 / 90)));
  const spot = chunk(0x4610, floats(0, 0, 0, 30, 60));
  const light = chunk(
    0x4000,
    text('lamp'),
    chunk(0x4600, floats(0, 0, 9), chunk(0x10, floats(1, 0, 0)), spot, chunk(0x465b, floats(2))),
  );
  const placed = (id: number, ...parts: Buffer[]) =>
    chunk(id, chunk(0xb010, text('eye'), words(0, 0, NO_PARENT)), ...parts);
  const model = await read(
    [camera, light, triangle('a')],
    placed(0xb003),
    placed(0xb004, track(0xb020, [0, 0, 0, 0], [30, 10, -10, 0])),
    node('a', 0, track(0xb020, [0, 0, 0, -2])),
  );
  const [eye, lamp] = ['eye', 'lamp'].map((name) => model.nodes.find((each) => each.name === name));
  expect(eye?.camera).toMatchObject({ verticalAngle: expect.closeTo(2 * Math.atan(0.75)) });
  expect([0, 1].map((time) => posedCorners(model, time)[0])).toEqual([close(0, 0, 8), close(2, 0, 10)]);
  expect(lamp?.light).toMatchObject({ colour: [1, 0, 0], intensity: 2, cone: close(Math.PI / 12, Math.PI / 6) });
  expect(lamp?.frame.slice(6)).toEqual(close(0, 1, 0, 0, 9, 0));
});

const keys = (id: number, ...list: Buffer[][]) => chunk(id, words(0, 0, 0, 0, 0), longs(list.length), ...list.flat());

test.each([
  ['an ease from', 16, 1, 2],
  ['a tension', 1, 1, 3],
])('a key with %s starts slowly', async (_, flag, amount, halfway) => {
  const moves = keys(0xb020, [longs(0), words(flag), floats(amount, 0, 0, 0)], [longs(30), words(0), floats(8, 0, 0)]);
  expect(posedCorners(await read([triangle('a')], node('a', NO_PARENT, moves)), 0.5)[0]).toEqual([halfway, 0, 0]);
});

test('a morph track blends to the objects that it names', async () => {
  const morphs = keys(0xb026, [longs(0), words(0), text('a')], [longs(30), words(0), text('wide')]);
  const model = await read([triangle('a'), triangle('wide', 5)], node('a', NO_PARENT, morphs));
  expect([model.nodes[1].mesh?.morphNames, posedCorners(model, 0.5)[1]]).toEqual([['wide'], [3, 0, 0]]);
});

test('an older recipe is told the unit that its distances had', () => {
  const files = memoryFiles({ '/art/A.3DS': chunk(0x4d4d, chunk(0x3d3d, chunk(0x100, floats(12)))) });
  expect(formerUnitOf('/art/A.3DS', files)?.()).toBe(0.3048);
});
