import { expect, test } from 'vitest';
import { aseFile, aseMap, aseObject, rows, SQUARE, squareAse, uvLists } from '../support/ase.ts';
import { openInMemory } from '../support/files.ts';
import { byCorner, looseOf, messagesOf } from '../support/models.ts';

const open = (text: string) => openInMemory({ '/art/a.ase': text });
const read = async (text: string) => (await open(text)).model;
const withSquare = (kind: string, body: string) =>
  aseFile(`*${kind}OBJECT {\n*NODE_NAME "It"\n${body}\n}\n`, aseObject(SQUARE));
const near = (value: number) => expect.closeTo(value, 4);

test.each([
  ['*MATERIAL_TRANSPARENCY 0.75', 0.25, 'blend'],
  ['*MATERIAL_TRANSPARENCY 0', 1, 'mask'],
  [`*MATERIAL_TRANSPARENCY 1\n${aseMap('MAP_OPACITY', 'mask.png')}`, 1, 'mask'],
])('%j is an opacity of %d', async (lines, opacity, alphaMode) => {
  expect((await read(squareAse(lines))).materials[0]).toMatchObject({ opacity, alphaMode });
});

test('maps that fill no slot are named', async () => {
  const maps = `${aseMap('MAP_REFLECT', 'sky.png')}*MAP_DIFFUSE {\n*MAP_CLASS "Checker"\n}`;
  expect(messagesOf(await open(squareAse(maps)))).toEqual([
    'material "hull": the map "sky.png" is left out',
    'material "hull": the procedural map "Checker" is left out',
  ]);
});

test('vertex colours show where there is no diffuse map, and channel -2 is their alpha', async () => {
  const colours = `${rows('MESH_VERTCOL', Array(4).fill([1, 0.5, 0]))}${rows('MESH_CFACE', SQUARE.faces)}`;
  const inMesh = `${colours}*MESH_MAPPINGCHANNEL -2 {\n${uvLists(SQUARE.uvs!, SQUARE.faces)}}\n`;
  const model = await read(squareAse('', { inMesh }));
  expect([model.materials[0].usesVertexColours, byCorner(model, model.mesh.alphas, 1).join('')]).toEqual([
    true,
    '011010',
  ]);
  expect((await read(squareAse(aseMap('MAP_DIFFUSE', 'a.png'), { inMesh }))).materials[0].usesVertexColours).toBe(
    false,
  );
});

test('a shape is lines', async () => {
  const points = '*SHAPE_VERTEX_KNOT 0 0 0 0\n*SHAPE_VERTEX_INTERP 1 1 0 0\n*SHAPE_VERTEX_KNOT 2 0 2 3\n';
  const shape = `*SHAPEOBJECT {\n*SHAPE_LINE 0 {\n*SHAPE_CLOSED\n*SHAPE_VERTEXCOUNT 3\n${points}}\n}\n`;
  expect(looseOf(await read(aseFile(shape)))).toEqual(['lines 0,0,0,1,0,0,1,0,0,0,3,-2,0,3,-2,0,0,0']);
});

test('a camera that is not turned in Max looks down, and its angle is that of its width', async () => {
  const settings = `*CAMERA_SETTINGS {\n*CAMERA_HITHER 2\n*CAMERA_YON 50\n*CAMERA_FOV ${Math.PI / 2}\n}`;
  const [{ camera, frame }] = (await read(withSquare('CAMERA', settings))).nodes;
  expect(camera).toMatchObject({ near: 2, far: 50, aspect: 4 / 3, verticalAngle: near(2 * Math.atan(0.75)) });
  expect(frame.slice(6, 9)).toEqual([0, 1, 0]);
});

test.each([
  ['Omni', { type: 'point', range: 9 }],
  ['Target', { type: 'spot', cone: [near(Math.PI / 12), near(Math.PI / 4)] }],
  ['Directional', { type: 'directional' }],
])('a light of the type %s is kept', async (type, expected) => {
  const settings = '*LIGHT_COLOR 1 0.5 0\n*LIGHT_INTENS 2\n*LIGHT_HOTSPOT 30\n*LIGHT_FALLOFF 90\n*LIGHT_ATTNEND 9';
  const { nodes } = await read(withSquare('LIGHT', `*LIGHT_TYPE ${type}\n*LIGHT_SETTINGS {\n${settings}\n}`));
  expect(nodes[0].light).toMatchObject({ ...expected, colour: [1, near(0.21404), 0], intensity: 2 });
});

test('user properties are extras', async () => {
  const { nodes } = await read(withSquare('HELPER', '*NODE_USERPROPERTIES {\n\tmass = 12\n\tsolid\n}'));
  expect(nodes[0].extras).toEqual({ mass: 12, solid: true });
});
