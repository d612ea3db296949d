import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { convert } from '../../pipeline/library/convert.ts';
import {
  converted,
  cornersOf,
  floats,
  gltfOf,
  io,
  meshOf,
  near,
  TRIANGLE,
  UVS,
  valuesOf,
} from '../support/amended-gltf.ts';
import { tempFolder } from '../support/files.ts';
import { validationErrors } from '../support/glb.ts';

describe('what the validator rejects is repaired, and named', () => {
  const skinned = (weights: number[], joints = [0, 1, 0, 0]) => ({
    nodes: [{ mesh: 0, skin: 0, children: [1, 2] }, {}, {}],
    skins: [{ joints: [1, 2] }],
    meshes: [
      meshOf({
        JOINTS_0: { type: 'VEC4', values: Uint8Array.from([joints, joints, joints].flat()) },
        WEIGHTS_0: floats('VEC4', ...weights, ...weights, ...weights),
      }),
    ],
  });
  const clip = (path: string, input: number[], output: object, channels = 1) => ({
    animations: [
      {
        samplers: [{ input: floats('SCALAR', ...input), output }],
        channels: Array.from({ length: channels }, () => ({ sampler: 0, target: { node: 0, path } })),
      },
    ],
  });
  const attribute = (name: string) => (root) => valuesOf(root.listMeshes()[0].listPrimitives()[0].getAttribute(name));
  const keys = (root) => valuesOf(root.listAnimations()[0].listSamplers()[0].getOutput());
  const corners = (root) =>
    root
      .listNodes()
      .filter((node) => node.getMesh())
      .flatMap(cornersOf);
  const variants = (mappings: object[], list?: object[]) => ({
    extensionsUsed: ['KHR_materials_variants'],
    extensions: list && { KHR_materials_variants: { variants: list } },
    materials: [{ name: 'a' }, { name: 'b' }],
    meshes: [meshOf({}, { extensions: { KHR_materials_variants: { mappings } } })],
  });
  const mappings = (_, json) => [
    json.extensions?.KHR_materials_variants?.variants.map(({ name }) => name),
    json.meshes[0].primitives[0].extensions.KHR_materials_variants?.mappings,
  ];
  const lights = (...list: object[]) => ({
    extensionsUsed: ['KHR_lights_punctual'],
    extensions: { KHR_lights_punctual: { lights: list } },
  });
  const pointing = (target: object, pointer: string) => ({
    extensionsUsed: ['KHR_animation_pointer'],
    animations: [
      {
        samplers: [{ input: floats('SCALAR', 0), output: floats('VEC3', 2, 2, 2) }],
        channels: [{ sampler: 0, target: { ...target, extensions: { KHR_animation_pointer: { pointer } } } }],
      },
    ],
  });
  const thrice = (value: unknown) => [value, value, value];

  test.each<[RegExp, object, (root, json) => unknown, unknown]>([
    [
      /normals/,
      { meshes: [meshOf({ NORMAL: floats('VEC3', 0, 0, 2, 0, 0, 0, 0, 0, 1) })] },
      attribute('NORMAL'),
      thrice([0, 0, 1]),
    ],
    [
      /bounds/,
      { meshes: [meshOf({ POSITION: { ...TRIANGLE.POSITION, max: [9, 9, 9] } })] },
      attribute('POSITION'),
      [
        [0, 0, 0],
        [1, 0, 0],
        [0, 1, 0],
      ],
    ],
    [
      /not numbers/,
      { meshes: [meshOf({ TEXCOORD_0: floats('VEC2', NaN, 1, 0, 1, 0, 1) })] },
      attribute('TEXCOORD_0'),
      thrice([0, 1]),
    ],
    [/now _HEAT/, { meshes: [meshOf({ HEAT: floats('SCALAR', 1, 2, 3) })] }, attribute('_HEAT'), [[1], [2], [3]]],
    [
      /laid out/,
      { meshes: [meshOf({ COLOR_0: { type: 'VEC3', normalized: true, values: new Uint8Array(9).fill(255) } })] },
      attribute('COLOR_0'),
      thrice([1, 1, 1]),
    ],
    [/UV set/, { meshes: [meshOf({ TEXCOORD_1: UVS })] }, attribute('TEXCOORD_0'), thrice([0, 0])],
    [/skin weights/, skinned([3, 1, 0, 0]), attribute('WEIGHTS_0'), thrice([0.75, 0.25, 0, 0])],
    [/skin weights/, skinned([0.25, 0.25, 0.5, 0], [1, 0, 1, 0]), attribute('JOINTS_0'), thrice([1, 0, 0, 0])],
    [
      /common root/,
      { ...skinned([1, 0, 0, 0]), nodes: [{ mesh: 0, skin: 0 }, {}, {}], scenes: [{ nodes: [0, 1, 2] }] },
      (root) => root.listNodes()[3].listChildren().length,
      2,
    ],
    [
      /keys that were out of order/,
      clip('scale', [0, 1, 1], floats('VEC3', 1, 1, 1, 2, 2, 2, 3, 3, 3)),
      keys,
      [
        [1, 1, 1],
        [2, 2, 2],
      ],
    ],
    [/rotations/, clip('rotation', [0], floats('VEC4', 0, 0, 0, 2)), keys, [[0, 0, 0, 1]]],
    [/doubled/, clip('scale', [0], floats('VEC3', 2, 2, 2), 2), keys, [[2, 2, 2]]],
    [
      /sheared/,
      { nodes: [{ mesh: 0, matrix: [1, 0, 0, 0, 2, 1, 0, 0, 0, 0, 1, 0, 0, 0, 5, 1] }] },
      corners,
      [near([0, 0, 5]), near([1, 0, 5]), near([2, 1, 5])],
    ],
    [
      /child as a root/,
      { nodes: [{ children: [1] }, { mesh: 0 }], scenes: [{ nodes: [0, 1] }] },
      (root) => root.listScenes()[0].listChildren().length,
      1,
    ],
    [/wrapT/, { samplers: [{ wrapT: 'x' }] }, (root) => root.listNodes().length, 1],
    [
      /bounds/,
      { meshes: [meshOf({ POSITION: { ...TRIANGLE.POSITION, min: 2, max: [1, true, 0] } })] },
      attribute('POSITION'),
      [
        [0, 0, 0],
        [1, 0, 0],
        [0, 1, 0],
      ],
    ],
    [/empty lists/, { nodes: [{ mesh: 0, children: [], name: null }] }, (root) => root.listNodes().length, 1],
    [
      /emissive/,
      { materials: [{ emissiveFactor: [4, 2, 0] }] },
      (root) => root.listMaterials()[0].getEmissiveFactor(),
      [1, 0.5, 0],
    ],
    [
      /did not declare/,
      { materials: [{ extensions: { KHR_materials_unlit: {} } }] },
      (root) => root.listExtensionsUsed().length,
      1,
    ],
    [
      /mapped twice/,
      variants(
        [
          { material: 0, variants: [1, 1] },
          { material: 1, variants: [1, 0] },
          { material: 0, variants: [0] },
        ],
        [{ name: 'x' }, { name: 'y' }],
      ),
      mappings,
      [
        ['x', 'y'],
        [
          { material: 0, variants: [1] },
          { material: 1, variants: [0] },
        ],
      ],
    ],
    [
      /not listed/,
      variants([{ material: 1, variants: [0] }]),
      mappings,
      [['Variant 1'], [{ material: 1, variants: [0] }]],
    ],
    [
      /not listed/,
      variants([{ material: 1, variants: [1e9, 0] }], [{ name: 'x' }]),
      mappings,
      [['x', 'Variant 2'], [{ material: 1, variants: [1, 0] }]],
    ],
    [/empty lists/, variants([{}, { material: 1, variants: [] }], []), mappings, [undefined, undefined]],
    [/empty lists/, lights(), (_, json) => json.extensions, {}],
    [
      /KHR_materials_ior where no reader looks/,
      { materials: [{ pbrMetallicRoughness: { extensions: { KHR_materials_ior: {} } } }] },
      (_, json) => json.materials,
      [{ pbrMetallicRoughness: { extensions: {} } }],
    ],
    [/called it optional/, { extensionsUsed: ['KHR_mesh_quantization'] }, (_, json) => json.extensionsUsed, undefined],
    [
      /both a pointer/,
      pointing({ node: 0, path: 'pointer' }, '/nodes/0/scale'),
      (_, json) => Object.keys(json.animations[0].channels[0].target),
      ['path', 'extensions'],
    ],
    [/scale keys/, clip('scale', [0], { type: 'VEC3', values: Uint16Array.of(1, 2, 3) }), keys, [[1, 2, 3]]],
    [
      /joint twice/,
      { ...skinned([0.5, 0.5, 0, 0]), skins: [{ joints: [1, 1] }] },
      (_, json) => [json.skins[0].joints, json.nodes[1], json.nodes[3]],
      [[1, 3], { children: [3] }, {}],
    ],
    [
      /both types/,
      { cameras: [{ type: 'perspective', perspective: { yfov: 1, znear: 1 }, orthographic: {} }] },
      (_, json) => json.cameras,
      [{ type: 'perspective', perspective: { yfov: 1, znear: 1 } }],
    ],
    [/image was not there/, { textures: [{ source: 3 }] }, (_, json) => json.textures, [{}]],
    [
      /does not allow there/,
      {
        meshes: [
          meshOf(
            { TANGENT: floats('VEC4', ...(thrice([1, 0, 0, 1]).flat() as number[])) },
            { targets: [{ TANGENT: floats('VEC4', 1, 2, 3, 0, 4, 5, 6, 0, 7, 8, 9, 0) }] },
          ),
        ],
      },
      (root) => valuesOf(root.listMeshes()[0].listPrimitives()[0].listTargets()[0].getAttribute('TANGENT')).flat(),
      [1, 2, 3, 4, 5, 6, 7, 8, 9],
    ],
    [/minVersion/, { asset: { version: '2.0', minVersion: '2.1' } }, (_, json) => json.asset.minVersion, undefined],
    [
      /no vertices/,
      { nodes: [{ mesh: 0, children: [1] }, { mesh: 1 }], meshes: [meshOf(), { name: 'Gone', primitives: [] }] },
      (_, json) => [json.nodes[1], json.meshes[1].name],
      [{}, 'Gone'],
    ],
  ])('%s', async (fault, parts, look, right) => {
    const { messages, read, json } = await converted(gltfOf({ meshes: [meshOf()], ...parts }));
    expect(messages).toEqual([expect.stringMatching(fault)]);
    expect(look(await read(), json)).toEqual(right);
  });

  test('a spot light whose cone is an empty list', async () => {
    const { json } = await converted(gltfOf({ meshes: [meshOf()], ...lights({ type: 'spot', spot: [] }) }));
    expect(json.extensions.KHR_lights_punctual.lights).toEqual([{ type: 'spot', spot: {} }]);
  });

  test('a channel whose pointer is no pointer', async () => {
    const { json, messages } = await converted(
      gltfOf({ meshes: [meshOf()], ...pointing({ path: 'pointer' }, 'nodes') }),
    );
    expect([json.animations, messages]).toEqual([
      undefined,
      expect.arrayContaining([expect.stringMatching(/channels/)]),
    ]);
  });

  test.each([{}, { ao: true, size: 16, rays: 8, fixTJunctions: true }])(
    'a part of no vertices, with %j',
    async (options) => {
      const empty = { attributes: { POSITION: floats('VEC3') } };
      const { json } = await converted(gltfOf({ meshes: [{ primitives: [empty, ...meshOf().primitives] }] }), options);
      expect(json.meshes[0].primitives.map(({ attributes }) => json.accessors[attributes.POSITION].count)).toEqual([3]);
    },
  );

  test('data that only an unknown extension uses keeps its number and its values', async () => {
    const extensions = { ACME_hull: { points: floats('VEC3', 7, 8, 9), none: floats('VEC3') } };
    const source = JSON.parse(gltfOf({ extensions, extensionsUsed: ['ACME_hull'], meshes: [meshOf()] }));
    source.bufferViews[0].byteStride = 14;
    const { json, bytesOf, messages } = await converted(JSON.stringify(source));
    expect(bytesOf(json.accessors[json.extensions.ACME_hull.points]).readFloatLE(8)).toBe(9);
    expect(messages).toContainEqual(expect.stringMatching(/laid out/));
  });
});

test('a missing image that must keep its number is named, and the GLB no longer asks for its file', async () => {
  const parts = { meshes: [meshOf()], images: [{ uri: 'gone.png' }], extensionsRequired: ['ACME_voxels'] };
  const { json, messages } = await converted(gltfOf(parts));
  expect(json.images).toEqual([{ mimeType: 'image/png', bufferView: 1 }]);
  expect(messages).toContainEqual(expect.stringMatching(/"gone.png" is left out/));
  expect(messages).toContainEqual(expect.stringMatching(/ACME_voxels, and did not declare it/));
});

test('a custom attribute may be named like a map', async () => {
  const { json, messages } = await converted(gltfOf({ meshes: [meshOf({ _uvTexture: UVS })] }));
  expect([Object.keys(json.meshes[0].primitives[0].attributes), messages]).toEqual([['POSITION', '_uvTexture'], []]);
});

test('anisotropy from an OBJ with no UVs gets tangents, on faces and on lines', async () => {
  const folder = tempFolder({
    'a.obj': 'mtllib a.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\nl 1 2\n',
    'a.mtl': 'newmtl a\nPm 1\naniso 0.5\n',
  });
  await convert([`${folder}/a.obj`], `${folder}/a.glb`, {});
  const bytes = readFileSync(`${folder}/a.glb`);
  expect(await validationErrors(bytes)).toEqual([]);
  const [face] = (await io.readBinary(bytes)).getRoot().listMeshes()[0].listPrimitives();
  expect(face.getMaterial()!.getExtension('KHR_materials_anisotropy')).not.toBeNull();
  expect(valuesOf(face.getAttribute('TANGENT'))[0]).toEqual(near([1, 0, 0, 1]));
});
