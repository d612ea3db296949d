import fc from 'fast-check';
import { quat } from 'gl-matrix';
import { expect, test } from 'vitest';
import { blendLayer } from '../../core/formats/fbx/layer-blend.ts';
import { FbxObject } from '../../core/formats/fbx/objects.ts';
import { FbxRecord } from '../../core/formats/fbx/record.ts';
import { turnOf } from '../../core/formats/fbx/transform.ts';
import * as made from '../../core/formats/fbx/version-6/make.ts';
import { bytesOfBase64 } from '../../core/formats/embedded-image.ts';
import type { Model } from '../../core/model/model.ts';
import {
  animated,
  asText,
  fields,
  object,
  properties,
  quarterPipe,
  rigged,
  scene,
  writtenBy,
  type Entry,
  type Value,
} from '../support/fbx.ts';
import { openInMemory } from '../support/files.ts';
import { byCorner, cornerNormals, cornerPositions, messagesOf, posedCorners } from '../support/models.ts';

const CENTIMETRES = { UnitScaleFactor: 1 };

const open = (entries: Entry[]) => openInMemory({ '/a.fbx': entries.map(asText).join('') });
const read = async (entries: Entry[]) => (await open(entries)).model;
const near = (values: number[]) => values.map((value) => expect.closeTo(value, 4));
const nodeOf = ({ nodes }: Model, id: number) => nodes.findLast(({ name }) => name === `Model ${id}`)!;

/** The scene, with these put first in its geometry. */
function withGeometry(...children: Entry[]): Entry[] {
  const entries = scene({});
  entries[2][3].splice(2, 0, ...children);
  return entries;
}

test('lengths, morphs and clips arrive in metres, and no node is scaled for it', async () => {
  const [objects, links] = animated(1, 'Lcl Translation', 'Y', [0, 100]);
  const morph = [
    object('Deformer', 6, 'BlendShape'),
    object('Deformer', 7, 'BlendShapeChannel', ['DeformPercent', [100]]),
    object('Geometry', 8, 'Shape', ...fields({ Indexes: [1], Vertices: [0, 0, 10] })),
  ];
  const more = [...links, [6, 2], [7, 6], [8, 7]];
  const model = await read(
    scene({ 'Lcl Translation': [10, 0, 0] }, [...objects, ...morph], more, { UnitScaleFactor: 2.54 }),
  );
  expect(model.nodes.map(({ frame }) => frame)).toEqual([near([1, 0, 0, 0, 1, 0, 0, 0, 1, 0.254, 0, 0])]);
  expect(posedCorners(model, 1)[1]).toEqual([0.2794, 1.27, 0.254]);
});

test("Blender's scale of 100 goes with the centimetres that it stood for, in a rig too", async () => {
  const [values, objects, links] = rigged();
  const model = await read(writtenBy('Blender', '3.4.1', scene(values, objects, links, CENTIMETRES)));
  expect(model.nodes.map(({ frame }) => frame[0])).toEqual([1, 1]);
  expect(posedCorners(model, 1).slice(4, 6).join(' ')).toBe('1,1,0.2 0,1,0');
  const halved = await read(writtenBy('Blender', '3.4.1', scene({ 'Lcl Scaling': [50, 50, 50] }, [], [], CENTIMETRES)));
  expect([halved.nodes[0].frame[0], cornerPositions(halved)[1][0]]).toEqual([0.5, 0.5]);
});

test('a far mesh keeps its shape', async () => {
  const Vertices = [0, 0, 0, 0.1, 0, 0, 0.1, 0.1, 0, 0, 0.1, 0].map((value) => value + 5e6);
  const model = await read(withGeometry(...fields({ Vertices })));
  expect(cornerPositions(model)[2].map((value, axis) => value + model.origin![axis] - 5e6)).toEqual(
    near([0.1, 0.1, 0]),
  );
});

test('custom properties keep their types, and those of the programs are left behind', async () => {
  const entries = scene({});
  const rows: Value[][] = [
    ['health', 'Integer', '', 'A+U', 40, 0, 100],
    ['open', 'Bool', '', 'U', 1],
    ['kind', 'Enum', '', 'U', 1, 'wood~iron'],
    ['tint', 'Color', '', 'U', 1, 0.5, 0],
    ['__proto__', 'KString', '', 'U', '007'],
    ['UDP3DSMAX', 'KString', '', 'U', 'mass = 2.5&cr;&lf;name = a=b'],
    ['currentUVSet', 'KString', '', 'U', 'map1'],
    ['MaxHandle', 'int', '', 'UH', 3],
  ];
  entries[2][2][2].push(...rows.map((row): Entry => ['P', row]));
  expect(JSON.stringify((await read(entries)).nodes[0].extras)).toBe(
    '{"health":40,"open":true,"kind":"iron","tint":[1,0.5,0],"__proto__":"007","mass":2.5,"name":"a=b"}',
  );
});

test("morphs have their channels' names, without Maya's prefix", async () => {
  const shape = (id: number) => object('Geometry', id, 'Shape', ...fields({ Indexes: [0], Vertices: [0, 0, 1] }));
  const morph: Entry[] = [
    ['Deformer', [6, 'Deformer::face', 'BlendShape']],
    ['Deformer', [7, 'SubDeformer::face.Smile', 'BlendShapeChannel'], ['FullWeights', [[50, 100]]]],
    ['Deformer', [10, 'SubDeformer::Blink.L', 'BlendShapeChannel']],
    ...[8, 9, 11].map(shape),
  ];
  const { nodes } = await read(
    scene({}, morph, [
      [6, 2],
      [7, 6],
      [10, 6],
      [8, 7],
      [9, 7],
      [11, 10],
    ]),
  );
  expect(nodes[0].mesh).toMatchObject({ name: 'Geometry 2', morphNames: ['Smile 50%', 'Smile', 'Blink.L'] });
});

test.each([
  ['Maya', ['Model 9', 'Model 1']],
  ['Blender', []],
])("in %s's way, a hidden parent hides its child or not", async (program, hidden) => {
  const parent = object('Model', 9, 'Null', properties({ Visibility: 0 }));
  const { nodes } = await read(writtenBy(program, '2024', scene({}, [parent], [[1, 9]])));
  expect(nodes.filter(({ isHidden }) => isHidden).map(({ name }) => name)).toEqual(hidden);
});

test('a model that uses the same geometry is an instance, even with an offset of its own', async () => {
  const other = object('Model', 9, 'Mesh', properties({ GeometricTranslation: [5, 0, 0] }));
  const { mesh, copies } = await read(scene({}, [other], [[2, 9]]));
  expect([mesh.indices.length, copies?.map(({ frame }) => frame.slice(9))]).toEqual([9, [[5, 0, 0]]]);
});

test('a camera looks along +X and a light down, unless it has a target', async () => {
  const lens = {
    ApertureMode: 3,
    FocalLength: 25.4,
    FilmWidth: 4,
    FilmHeight: 2,
    GateFit: 2,
    AspectWidth: 2,
    AspectHeight: 1,
    NearPlane: 10,
  };
  const spot = { LightType: 2, Intensity: 300, Color: [1, 0.5, 0], InnerAngle: 30, OuterAngle: 90 };
  const objects = [
    object('NodeAttribute', 5, 'Camera', properties(lens)),
    object('NodeAttribute', 6, 'Light', properties(spot)),
    ...[7, 8, 9].map((id) => object('Model', id, '', properties({ 'Lcl Translation': [0, 0, -100] }))),
  ];
  const model = await read(
    scene(
      {},
      objects,
      [
        [5, 7],
        [6, 8],
        [6, 9],
        [1, 9, 'LookAtProperty'],
      ],
      CENTIMETRES,
    ),
  );
  expect(nodeOf(model, 7).camera).toMatchObject({ verticalAngle: expect.closeTo(Math.PI / 2), aspect: 2, near: 0.1 });
  expect(nodeOf(model, 8).light).toMatchObject({ type: 'spot', intensity: 3, cone: near([Math.PI / 12, Math.PI / 4]) });
  expect([7, 8, 9].map((id) => nodeOf(model, id).frame.slice(6))).toEqual([
    near([-1, 0, 0, 0, 0, -1]),
    near([0, 1, 0, 0, 0, -1]),
    near([0, 0, -1, 0, 0, -1]),
  ]);
});

test.each([
  ['Blender', 0.5, 0.214],
  ['Maya', 0.7354, 0.5],
])("%s's vertex colours keep their meaning, their alpha and their second set", async (program, stored, light) => {
  const set = (at: number): Entry => [
    'LayerElementColor',
    [at],
    ...fields({ MappingInformationType: 'AllSame', Colors: [0.5, at, 0, 0.25] }),
  ];
  const model = await read(writtenBy(program, '2024', withGeometry(set(1), set(0))));
  expect(byCorner(model, model.mesh.colours, 3)[0]).toEqual([stored, 0, 0]);
  expect(model.mesh.alphas?.[0]).toBe(0.25);
  expect(byCorner(model, model.mesh.further?.COLOR_1.values, 4)[0]).toEqual([light, 1, 0, 0.25]);
});

test('loose edges and points are kept, and a polygon that is a hole is not', async () => {
  const hole: Entry = ['LayerElementHole', [0], ...fields({ Hole: [1, 0, 0] })];
  const model = await read(withGeometry(hole, ...fields({ PolygonVertexIndex: [0, 1, ~2, 0, 2, ~3, 1, ~3] })));
  expect(cornerPositions(model).join(' ')).toBe('0,0,0 1,1,0 0,1,0');
  expect(model.loose?.map(({ kind, positions }) => [kind, positions.join()])).toEqual([['lines', '1,0,0,0,1,0']]);
  const cloud = await read(withGeometry(['PolygonVertexIndex', []], ['LayerElementMaterial', []]));
  expect(cloud.loose?.map(({ kind, positions }) => [kind, positions.length])).toEqual([['points', 12]]);
});

test("Blender's loose edges, which it does not end or give normals, cost the faces nothing", async () => {
  const values = { MappingInformationType: 'ByPolygonVertex', Normals: [0, 1, 0, 0, 1, 0, 0, 1, 0] };
  const parts = fields({ PolygonVertexIndex: [0, 1, ~2, 2, 3, 3, ~0], LayerElementMaterial: 0 });
  const opened = await open(
    writtenBy('Blender', '3.4.1', withGeometry(['LayerElementNormal', [0], ...fields(values)], ...parts)),
  );
  expect([cornerNormals(opened.model).join(' '), messagesOf(opened)]).toEqual(['0,1,0 0,1,0 0,1,0', []]);
  expect(opened.model.loose?.[0].positions.join('')).toBe('110010010000');
});

test.each([
  [1, [Math.SQRT1_2, 0, Math.SQRT1_2]],
  [0, [0, 0, 1]],
])('with no normals, an edge whose softness is %i decides them', async (softness, normal) => {
  const fold = {
    Vertices: [0, 0, 0, 0, 1, 0, -1, 0, 0, 0, 0, -1],
    PolygonVertexIndex: [0, 1, ~2, 1, 0, ~3],
    Edges: [0],
  };
  const layer: Entry = [
    'LayerElementSmoothing',
    [0],
    ...fields({ MappingInformationType: 'ByEdge', Smoothing: [softness] }),
  ];
  expect(cornerNormals(await read(withGeometry(layer, ...fields(fold))))[0]).toEqual(near(normal));
});

test('a NURBS surface lies on its circle and faces out, and a line breaks where it says', async () => {
  const line = object(
    'Geometry',
    6,
    'Line',
    ...fields({ Points: [0, 0, 0, 1, 0, 0, 2, 0, 0, 3, 0, 0], PointsIndex: [0, ~1, 2, ~3] }),
  );
  const entries = scene(
    {},
    [quarterPipe(5), line, object('Model', 7, '')],
    [
      [5, 1],
      [6, 7],
    ],
  );
  entries[2].splice(3, 1);
  const model = await read(entries);
  const [corners, normals] = [cornerPositions(model), cornerNormals(model)];
  expect(corners).toHaveLength(48);
  corners.forEach(([x, y], at) => {
    expect(Math.hypot(x, y)).toBeCloseTo(1, 3);
    expect(x * normals[at][0] + y * normals[at][1]).toBeCloseTo(1, 1);
  });
  expect(model.loose?.[0].positions.filter((_, at) => at % 3 === 0).join()).toBe('0,1,2,3');
});

test.each([
  ['added', 0, 21],
  ['laid over', 1, 10],
  ['mixed', 2, 13],
])('a second layer at half weight is %s', async (_, BlendMode, expected) => {
  const [objects, links] = animated(1, 'Lcl Translation', 'Y', [0, 32]);
  objects.push(
    object('AnimationLayer', 24, '', properties({ BlendMode, Weight: 50 })),
    object('AnimationCurveNode', 25, '', properties({ 'd|Y': 10 })),
  );
  const model = await read(scene({}, objects, [...links, [24, 20], [25, 24], [25, 1, 'Lcl Translation']]));
  expect(posedCorners(model, 1)[0]).toEqual([0, expected, 0]);
});

test('a turn that a layer adds follows the one below, in any order of axes', () => {
  const angles = fc.array(fc.oneof(fc.integer({ min: -180, max: 180 }), fc.constantFrom(0, 90, -90)), {
    minLength: 3,
    maxLength: 3,
  });
  const objectWith = (values: Record<string, number>) =>
    new FbxObject(new FbxRecord('', [], [made.properties(values)]));
  fc.assert(
    fc.property(angles, angles, fc.nat(5), (below, own, RotationOrder) => {
      const blended = blendLayer(objectWith({}), 1, [objectWith({ RotationOrder }), 'Lcl Rotation'], below, own);
      const both = quat.multiply([0, 0, 0, 1], turnOf(below, RotationOrder), turnOf(own, RotationOrder));
      expect(Math.abs(quat.dot(turnOf(blended, RotationOrder), both))).toBeCloseTo(1, 6);
    }),
  );
});

test("a rig's control curves do not ship", async () => {
  const [values, objects = [], links = []] = rigged();
  const ring = object('Geometry', 6, 'Line', ...fields({ Points: [0, 0, 0, 1, 0, 0], PointsIndex: [0, ~1] }));
  const opened = await open(scene(values, [...objects, ring], [...links, [6, 9]]));
  expect([opened.model.loose, messagesOf(opened)[0]]).toEqual([undefined, expect.stringContaining('controls')]);
});

test('animation that no clip can hold is named', async () => {
  const [objects, links] = animated(3, 'DiffuseColor', 'X', [0, 1]);
  const opened = await open(scene({}, [...objects, object('Material', 3, '')], [...links, [3, 1]]));
  expect(messagesOf(opened)).toEqual(['the animation of materials is left out']);
});

test('base64 is read with line breaks, and without its padding', () => {
  fc.assert(
    fc.property(fc.uint8Array(), (bytes) => {
      const text = Buffer.from(bytes).toString('base64');
      for (const written of [text, text.replace(/.{7}/g, '$&\r\n'), Buffer.from(bytes).toString('base64url')])
        expect([...bytesOfBase64(written)]).toEqual([...bytes]);
    }),
  );
});
