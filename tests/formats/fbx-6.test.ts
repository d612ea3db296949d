import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  type Entry,
  asBinary,
  asBinary6,
  asText6,
  channel,
  element,
  loose,
  mesh6,
  object6,
  properties6,
  rigged6,
  scene6,
  SECOND,
  slide,
  take6,
  texture6,
} from '../support/fbx.ts';
import { openInMemory, refusal } from '../support/files.ts';
import {
  cornerNormals,
  cornerPositions,
  cornerUvs,
  messagesOf,
  posedCorners,
  trianglesByMaterial,
} from '../support/models.ts';

const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';
const onBody = (...names: string[]) => names.map((name) => [name, 'Model::body']);
const material = (name: string) => object6('Material', name, '', properties6({ DiffuseColor: [1, 0.5, 0] }));
const distinct = (corners: number[][]) => [...new Set(corners.map(String))].sort();

describe.each([
  ['text', asText6],
  ['binary', asBinary6],
])('FBX 6 as %s', (_, write) => {
  const open = (...parts: Parameters<typeof scene6>) => openInMemory({ '/a.fbx': write(scene6(...parts)) });
  const read = async (...parts: Parameters<typeof scene6>) => (await open(...parts)).model;
  const slid = (values: Parameters<typeof slide>[0]) => open([mesh6('body')], [], [take6('body', slide(values))]);

  test('the tree, a pivot, the geometric offset and Z up place the mesh', async () => {
    const own = { 'Lcl Rotation': [0, 0, 180], RotationPivot: [1, 0, 0], GeometricTranslation: [0, 0, 5] };
    const model = await read(
      [
        mesh6('body', properties6(own)),
        object6('Model', 'arm', 'Null', properties6({ 'Lcl Translation': [10, 0, 0] })),
        ['GlobalSettings', [], properties6({ UpAxis: 2, FrontAxis: 1, FrontAxisSign: -1 })],
      ],
      [['Model::body', 'Model::arm']],
    );
    expect(distinct(cornerPositions(model))).toEqual(['11,5,0', '11,5,1', '12,5,0', '12,5,1']);
  });

  test('an instance names its mesh, and has its own material', async () => {
    const name = loose({ NodeAttributeName: 'Geometry::shared' });
    const model = await read(
      [object6('Model', 'twin', 'Mesh', ...name), mesh6('body', ...name), material('red'), material('blue')],
      [...onBody('Material::red'), ['Material::blue', 'Model::twin']],
    );
    expect(trianglesByMaterial(model)).toEqual({ red: 3, blue: 3 });
    expect(model.materials[0].diffuse).toEqual([1, 0.5, 0]);
  });

  test('normals and colours are read', async () => {
    const model = await read([
      mesh6(
        'body',
        element('Normal', 'ByPolygon', { Normals: [1, 0, 0, 0, 1, 0] }),
        element('Color', 'AllSame', { Colors: [0, 1, 0, 1] }),
      ),
    ]);
    expect(distinct(cornerNormals(model))).toEqual(['0,1,0', '1,0,0']);
    expect(Array.from(model.mesh.colours!.subarray(0, 3))).toEqual([0, 1, 0]);
  });

  test.each([
    [[1, 3], 3],
    [[1, 2], 2],
  ])('with no normals, the smoothing groups %j give a right-angled fold %i normals', async (Smoothing, count) => {
    const fold = loose({ Vertices: [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1], PolygonVertexIndex: [0, 1, ~2, 1, 0, ~3] });
    const model = await read([
      object6('Model', 'a', 'Mesh', ...fold, element('Smoothing', 'ByPolygon', { Smoothing })),
    ]);
    expect(distinct(cornerNormals(model))).toHaveLength(count);
  });

  test.each([
    [[0, 0], [1, 0], { red: 'b.png', 'red a': 'a.png' }],
    [[1, 0], [0, -1], { blue: 'a.png', red: undefined }],
    [[], [1, 0], { b: 'b.png', a: 'a.png' }],
  ])('the materials %j and the textures %j of two faces pair up', async (Materials, TextureId, expected) => {
    const layers = [element('Material', 'ByPolygon', { Materials }), element('Texture', 'ByPolygon', { TextureId })];
    const model = await read(
      [mesh6('body', ...layers), material('red'), material('blue'), texture6('a'), texture6('b')],
      onBody(...(Materials.length > 0 ? ['Material::red', 'Material::blue'] : []), 'Texture::a', 'Texture::b'),
    );
    const [square, triangle] = Object.keys(expected);
    expect(trianglesByMaterial(model)).toEqual({ [square]: 2, [triangle]: 1 });
    expect(Object.fromEntries(model.materials.map(({ name, maps }) => [name, maps.diffuse?.asked]))).toEqual(expected);
  });

  test("a channel's texture has that channel's UVs, and a second layer is named in a warning", async () => {
    const layer = (...types: string[]): Entry => [
      'Layer',
      [0],
      ...types.map((type): Entry => ['LayerElement', [], ...loose({ Type: `LayerElement${type}`, TypedIndex: 0 })]),
    ];
    const body = mesh6(
      'body',
      element('UV', 'AllSame', { UV: [0, 0] }),
      element('EmissiveUV', 'AllSame', { UV: [0.25, 0.5] }),
      element('Texture', 'AllSame', { TextureId: 0 }),
      element('Texture', 'AllSame', { TextureId: 1 }, 1),
      element('Emissive_Textures', 'AllSame', { TextureId: 1 }),
      layer('UV', 'EmissiveUV', 'Texture', 'Emissive_Textures'),
    );
    const opened = await open([body, texture6('a'), texture6('b')], onBody('Texture::a', 'Texture::b'));
    expect(opened.model.materials[0].maps).toMatchObject({
      diffuse: { asked: 'a.png', uv: 0 },
      emissive: { asked: 'b.png', uv: 1 },
    });
    expect(cornerUvs(opened.model, 1)[0]).toEqual([0.25, 0.5]);
    expect(messagesOf(opened)).toContain('the layers of a texture after the first are left out');
  });

  test('a texture on a material finds its embedded video', async () => {
    const video = object6('Video', 'a', 'Clip', ...loose({ RelativeFilename: 'a.png', Content: PIXEL }));
    const opened = await open(
      [mesh6('body', element('UV', 'AllSame', { UV: [0, 0] })), material('red'), texture6('a'), video],
      [...onBody('Material::red'), ['Texture::a', 'Material::red', 'DiffuseColor'], ['Video::a', 'Texture::a']],
    );
    expect(opened.model.materials[0].maps.diffuse?.asked).toBe('a.png');
    expect(messagesOf(opened)).toEqual([]);
  });

  test('a take moves a skin and a shape', async () => {
    const { model } = await openInMemory({ '/a.fbx': write(rigged6()) });
    expect(model.clips?.map(({ name }) => name)).toEqual(['walk']);
    expect(distinct(posedCorners(model, 1))).toEqual(['0,0,20', '0,1,4', '1,0,20', '1,1,20']);
  });

  // From 0 to 32 in 2 s. With flat tangents, a quarter of the way gives 32 (3/16 - 2/64) = 5.
  test.each([
    [['L'], 8],
    [['C', 's'], 0],
    [['C', 'n'], 32],
    [['U', 's', 0, 0, 'n'], 5],
    [['U', 's', 16, 16, 'a', 0.5, 0.1], 8],
    [['U', 'a', 'n'], 5],
    [['U', 't', 1, 0, 0], 5],
    [['U', 'p', 0, 0, 'n', 'n'], 5],
  ])('the key %j gives %d a quarter of the way', async (rest, expected) => {
    const { model } = await slid({ Key: [SECOND, 0, ...rest, 3 * SECOND, 32, ...rest] });
    expect(posedCorners(model, 0.5)[0][2]).toBeCloseTo(expected, 2);
  });

  test('any run of straight keys is met', async () => {
    const values = fc.array(fc.integer({ min: 1, max: 999 }), { minLength: 5, maxLength: 5 });
    const isMet = fc.asyncProperty(values, async (heights) => {
      const { model } = await slid({ Key: heights.flatMap((height, at) => [SECOND * (1 + at / 2), height, 'L']) });
      expect(heights.map((_, at) => posedCorners(model, at / 2)[0][2])).toEqual(heights);
    });
    await fc.assert(isMet, { seed: 6, numRuns: 20 });
  });

  test('a channel with no keys holds its default, and a take that changes nothing is no clip', async () => {
    expect(posedCorners((await slid({ Default: 7 })).model, 0)[0][2]).toBe(7);
    expect((await slid({ Key: [SECOND, 0, 'L'] })).model.clips ?? []).toEqual([]);
  });

  test('what is not read is named', async () => {
    const fade: Entry = ['Material', ['Material::red'], channel('Opacity', ...loose({ KeyCount: 2 }))];
    const opened = await open([mesh6('body'), mesh6('body'), texture6('a')], onBody('Texture::a'), [
      [...take6('body', slide({ Key: [SECOND, 1, 'U', 'z'] })), fade],
    ]);
    expect(messagesOf(opened)).toEqual([
      'several objects are named "body": all that refers to them goes to the first',
      'the textures of "body" are left out: the file puts them on none of its faces',
      'the animation of a material is left out',
      'the Lcl Translation of "body" is not animated: its keys are of no known form',
    ]);
  });

  test('version 5 is refused by name', async () => {
    const { message } = await refusal(
      openInMemory({ '/a.fbx': write([['FBXHeaderExtension', [], ['FBXVersion', [5800]]]]) }),
    );
    expect(message).toMatch(/its FBX version is 5.8/);
  });
});

test('a binary file with no header record is refused by the version in its first bytes', async () => {
  expect((await refusal(openInMemory({ '/a.fbx': asBinary([], 3000) }))).message).toMatch(/its FBX version is 3,/);
});

test('a list runs over lines and comments, and a word in it is an error', async () => {
  const text = asText6(scene6([mesh6('body')]));
  const { model } = await openInMemory({ '/a.fbx': text.replace('1, 1, 0,', '1 ; note: {\n\t,1e0,0\n,') });
  expect(distinct(cornerPositions(model))).toEqual(['0,0,0', '0,1,0', '1,0,0', '1,1,0']);
  expect(await refusal(openInMemory({ '/a.fbx': text.replace('1, 1, 0,', '1, one, 0,') }))).toMatchObject({
    message: 'expected a number, but found "one"',
    line: 6,
  });
});
