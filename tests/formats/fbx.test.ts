import { describe, expect, test } from 'vitest';
import { summarise } from '../../core/checks/summary.ts';
import {
  type Value,
  type Entry,
  asText,
  asBinary,
  SECOND,
  properties,
  object,
  fields,
  scene,
  animated,
  rigged,
} from '../support/fbx.ts';
import { openInMemory, refusal } from '../support/files.ts';
import { cornerPositions, cornerUvs, trianglesByMaterial, messagesOf, posedCorners } from '../support/models.ts';

describe.each([
  ['text', (entries: Entry[]) => entries.map(asText).join('')],
  ['binary', asBinary],
])('as %s', (_, write) => {
  const open = (...parts: Parameters<typeof scene>) => openInMemory({ '/art/a.FBX': write(scene(...parts)) });
  const read = async (...parts: Parameters<typeof scene>) => (await open(...parts)).model;

  test('Z up becomes Y up, and the geometric offset moves the mesh', async () => {
    const model = await read({ GeometricTranslation: [0, 0, 5] }, [], [], {
      UpAxis: 2,
      FrontAxis: 1,
      FrontAxisSign: -1,
    });
    expect(summarise(model)).toMatchObject({ triangles: 3, objects: 1, bounds: { min: [0, 5, -1], max: [1, 5, 0] } });
    expect(cornerUvs(model)[0]).toEqual([0.5, 1]);
  });

  test('rotations follow their order, after the pre-rotation', async () => {
    const cornerUnder = async (values: Record<string, Value>) =>
      cornerPositions(await read({ 'Lcl Rotation': [90, 0, 90], ...values }))[1];
    expect(await cornerUnder({})).toEqual([0, 1, 0]);
    expect(await cornerUnder({ RotationOrder: 5 })).toEqual([0, 0, 1]);
    expect(await cornerUnder({ PreRotation: [0, 0, 90] })).toEqual([-1, 0, 0]);
  });

  test('faces take their materials, and maps their paths and UV sets', async () => {
    const texture = object('Texture', 5, '', ['RelativeFilename', ['maps\\hull.png']], properties({ UVSet: 'second' }));
    const opened = await open(
      {},
      [object('Material', 3, ''), object('Material', 4, '', properties({ DiffuseColor: [1, 0.5, 0] })), texture],
      [
        [3, 1],
        [4, 1],
        [5, 3, '3dsMax|main|base_color_map'],
        [5, 3, 'ReflectionColor'],
      ],
    );
    expect(trianglesByMaterial(opened.model)).toEqual({ 'Material 3': 2, 'Material 4': 1 });
    expect(opened.model.materials).toMatchObject([
      { maps: { diffuse: { asked: 'maps\\hull.png', uv: 1 } } },
      { diffuse: [1, 0.5, 0] },
    ]);
    expect(messagesOf(opened)[0]).toMatch(/ReflectionColor map .* left out/);
  });

  test('a whole turn between two keys goes round the pivot', async () => {
    const model = await read({ RotationPivot: [1, 0, 0] }, ...animated(1, 'Lcl Rotation', 'Z', [0, 360]));
    expect([0.5, 1].map((time) => posedCorners(model, time)[0]).join(' ')).toBe('1,-1,0 2,0,0');
  });

  test.each([
    ['linear', 4, 8],
    ['eased', 0x408, 5],
    ['automatic', 0x108, 8],
    ['clamped automatic', 0x6108, 5],
    ['TCB', 0x208, 8],
    ['stepped', 2, 0],
  ])('a %s curve is followed', async (_name, flags, expected) => {
    const model = await read({}, ...animated(1, 'Lcl Translation', 'Y', [0, 32], flags));
    expect(posedCorners(model, 0.5)[0]).toEqual([0, expected, 0]);
  });

  test.each([
    ['C', 32, 32],
    ['R', 8, 8],
    ['M', 24, 8],
    ['A', 40, 72],
    ['K', 40, 72],
  ])('past its keys, a curve of type %s goes on as it should', async (type, ...expected) => {
    const [objects, links] = animated(1, 'Lcl Translation', 'Y', [0, 32]);
    objects[0] = object('AnimationStack', 20, '', properties({ LocalStart: SECOND, LocalStop: 7 * SECOND }));
    objects[3].push(['Post-Extrapolation', [], ...fields({ Type: type, Repetition: -1 })]);
    const model = await read({}, objects, links);
    [2.5, 4.5].forEach((time, at) => expect(posedCorners(model, time)[0][1]).toBeCloseTo(expected[at], 1));
  });

  test('an inactive rotation has no pre-rotation and no order', async () => {
    const turn = { 'Lcl Rotation': [90, 0, 90], RotationOrder: 5, PreRotation: [0, 0, 90], RotationActive: 0 };
    expect(cornerPositions(await read(turn))[1]).toEqual([0, 1, 0]);
  });

  test.each([
    ['along its own axes', 0, 2],
    ['not at all', 2, 1],
  ])("a turned node takes its parent's uneven scale %s, with no shear", async (_name, InheritType, length) => {
    const parent = object('Model', 9, 'Null', properties({ 'Lcl Scaling': [2, 1, 1] }));
    const child = { InheritType, 'Lcl Translation': [5, 0, 0], 'Lcl Rotation': [0, 0, 30] };
    const [x, y] = cornerPositions(await read(child, [parent], [[1, 9]]))[1];
    expect([x, y]).toEqual([expect.closeTo(10 + length * Math.cos(Math.PI / 6)), expect.closeTo(length / 2)]);
  });

  test('a morph passes through its in-between shape', async () => {
    const [objects, links] = animated(7, 'DeformPercent', 'DeformPercent', [0, 100]);
    const morph = [
      object('Deformer', 6, 'BlendShape'),
      object('Deformer', 7, 'BlendShapeChannel', ['FullWeights', [[50, 100]]]),
      object('Geometry', 8, 'Shape', ...fields({ Indexes: [0], Vertices: [0, 2, 0] })),
      object('Geometry', 9, 'Shape', ...fields({ Indexes: [0], Vertices: [0, 0, 4] })),
    ];
    const model = await read({}, [...objects, ...morph], [...links, [6, 2], [7, 6], [8, 7], [9, 7]]);
    expect([0.5, 1, 1.5, 2].map((time) => posedCorners(model, time)[0]).join(' ')).toBe('0,1,0 0,2,0 0,1,2 0,0,4');
  });

  test('a shape is masked by its vertex group', async () => {
    const morph = [
      object('Deformer', 6, 'BlendShape'),
      object('Deformer', 7, 'BlendShapeChannel', ...fields({ DeformPercent: 100, FullWeights: [25, 50] })),
      object('Geometry', 8, 'Shape', ...fields({ Indexes: [0, 1], Vertices: [0, 0, -4, 0, 0, 4] })),
    ];
    const { min, max } = summarise(
      await read({}, morph, [
        [6, 2],
        [7, 6],
        [8, 7],
      ]),
    ).bounds;
    expect([min[2], max[2]]).toEqual([-1, 2]);
  });

  test('subdivision is named as left out', async () => {
    const entries = scene({});
    entries[2][3].push(...fields({ Smoothness: 3, PreviewDivisionLevels: 1 }));
    expect(messagesOf(await openInMemory({ '/a.fbx': write(entries) }))).toEqual([
      expect.stringMatching(/subdivision/),
    ]);
  });

  test('a morph rests at its weight, and is animated', async () => {
    const [objects, links] = animated(7, 'DeformPercent', 'DeformPercent', [0, 100]);
    const morph = [
      object('Deformer', 6, 'BlendShape'),
      object('Deformer', 7, 'BlendShapeChannel', ['DeformPercent', [50]]),
      object('Geometry', 8, 'Shape', ...fields({ Indexes: [0], Vertices: [0, 0, 4] })),
    ];
    const model = await read({}, [...objects, ...morph], [...links, [6, 2], [7, 6], [8, 7]]);
    expect(summarise(model).bounds.max[2]).toBe(2);
    expect(posedCorners(model, 0.5)[0]).toEqual([0, 0, 1]);
  });

  test('a scaled rig is stored as large as it stands, and a vertex in no cluster stays', async () => {
    const model = await read(...rigged());
    expect(cornerPositions(model)[1]).toEqual([100, 0, 0]);
    expect(posedCorners(model, 1).slice(4, 6).join(' ')).toBe('100,100,20 0,100,0');
  });

  test('a mesh that was moved after binding is named', async () => {
    const [model, objects, links] = rigged();
    objects?.at(-1)?.push(['TransformLink', [[100, 0, 0, 0, 0, 100, 0, 0, 0, 0, 100, 0, 0, 0, 0, 1]]]);
    expect(messagesOf(await open(model, objects, links))).toEqual([]);
    expect(messagesOf(await open({ ...model, 'Lcl Translation': [9, 0, 0] }, objects, links))[0]).toMatch(
      /moved after/,
    );
  });

  test('a file that is cut short says so', async () => {
    expect((await refusal(openInMemory({ '/a.fbx': write(scene({})).slice(0, -30) }))).message).toMatch(/cut short/);
  });
});
